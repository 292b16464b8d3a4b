package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.source.core.server.ServerAccess;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads tables' counters from SHOW CREATE TABLE, because MySQL's {@code information_schema} may give yesterday's. */
public final class AutoIncrements {
    /** A line break in a comment or a default is printed as an escape, and the table's options come last. */
    private static final Pattern OPTION = Pattern.compile("\\n\\) ENGINE=\\w+ AUTO_INCREMENT=(\\d+)[^\\n]*+(?!\\n  `)");

    private AutoIncrements() {}

    /** A counter that has not been used is not printed, and stands at 1. */
    public static Map<TableName, BigInteger> of(ServerSettings server, List<TableName> tables) {
        Map<TableName, BigInteger> next = new HashMap<>();
        try (ServerAccess access = new ServerAccess();
                TableQueries queries = new TableQueries(access)) {
            access.connect(server);
            for (TableName table : tables) {
                Matcher option = OPTION.matcher(queries.showCreate(table));
                next.put(table, option.find() ? new BigInteger(option.group(1)) : BigInteger.ONE);
            }
        }
        return next;
    }
}
