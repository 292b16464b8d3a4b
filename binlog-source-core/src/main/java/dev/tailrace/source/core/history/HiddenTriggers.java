package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.format.history.StatementEffect;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A write to a filtered table that is logged as a statement reaches other tables if there is a trigger. The log shows
 * only the triggers made since the sink's start, and the catalogue shows the others only to an account with TRIGGER.
 */
final class HiddenTriggers {
    private static final Pattern GRANT = Pattern.compile("GRANT .*?\\b(?:TRIGGER|ALL PRIVILEGES)\\b.*? ON (.+?) TO ");
    /** Servers allow no trigger there, and hosted ones log their heartbeats there as statements. */
    private static final String SERVERS_OWN = "mysql";
    /** pt-table-checksum makes a table with these for its own use, and always writes it with statements. */
    private static final List<String> CHECKSUM_COLUMNS = List.of("db", "tbl", "chunk", "this_crc", "this_cnt");

    private static final TableName CHECKSUMS = new TableName("percona", "checksums");

    private final ServerAccess access;
    private final TableFilter filter;
    private final Set<TableName> withoutTriggers = new HashSet<>();

    HiddenTriggers(ServerAccess access, TableFilter filter) {
        this.access = access;
        this.filter = filter;
    }

    /** The effect, or an uncertain one if a trigger may have carried the statement further. */
    StatementEffect vet(LoggedStatement logged, StatementEffect effect) {
        List<String> opened = logged.databases();
        // It made its table itself, or MySQL lists the databases that its triggers reached too.
        if (logged.changesSchema() || (opened != null && opened.stream().noneMatch(filter::admitsAnyIn))) {
            return effect;
        }
        for (StatementEffect.Target target : effect.targets()) {
            TableName table = new TableName(target.database(), requireNonNull(target.table()));
            if (filter.admits(table)
                    || withoutTriggers.contains(table)
                    || table.equals(CHECKSUMS)
                    || isBookkeeping(target)) {
                continue;
            }
            Connection connection = access.second().connection();
            if (hasTrigger(table, connection)) {
                return effect.uncertain();
            }
            if (!seesTriggers(table, connection)) {
                return effect.uncertain(table + " may have a trigger that the account cannot see. If it has none, grant"
                        + " TRIGGER on that table to the account, so that Tailrace can make sure");
            }
            withoutTriggers.add(table);
        }
        return effect;
    }

    private static boolean isBookkeeping(StatementEffect.Target target) {
        Table table = target.definition();
        return target.database().equals(SERVERS_OWN)
                || (table != null && CHECKSUM_COLUMNS.stream().allMatch(column -> table.indexOf(column) >= 0));
    }

    private static boolean hasTrigger(TableName table, Connection connection) {
        return !connection
                .query("SELECT 1 FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = "
                        + Sql.literal(table.database()) + " AND EVENT_OBJECT_TABLE = " + Sql.literal(table.table()))
                .isEmpty();
    }

    static boolean seesTriggers(TableName table, Connection connection) {
        return connection.query("SHOW GRANTS").stream()
                .map(row -> GRANT.matcher(requireNonNull(row.get(0))))
                .anyMatch(grant -> grant.lookingAt() && covers(grant.group(1), table, connection));
    }

    /** A grant on a database names it by a LIKE pattern. */
    private static boolean covers(String scope, TableName table, Connection connection) {
        if (!scope.endsWith("`.*")) {
            return scope.equals("*.*") || scope.equals(Sql.table(table));
        }
        String pattern = scope.substring(1, scope.length() - "`.*".length()).replace("``", "`");
        return "1".equals(connection.value(Sql.literal(table.database()) + " LIKE BINARY " + Sql.literal(pattern)));
    }
}
