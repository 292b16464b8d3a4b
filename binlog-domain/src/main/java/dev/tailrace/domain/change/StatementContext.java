package dev.tailrace.domain.change;

import java.math.BigInteger;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The session state that the server logged with a statement.
 *
 * @param systemVariables any of {@code insert_id}, {@code last_insert_id}, {@code rand_seed1} and {@code rand_seed2}
 * @param userVariables each user variable that the statement read, as an SQL literal
 * @param loadedFile the file that a LOAD DATA read, in base64
 * @param session that of DDL or a TRUNCATE which was logged. It does not count for {@link #isEmpty}.
 */
public record StatementContext(
        Map<String, BigInteger> systemVariables,
        Map<String, String> userVariables,
        @Nullable String loadedFile,
        @Nullable StatementSession session) {
    public static final StatementContext NONE = new StatementContext(Map.of(), Map.of(), null);

    public StatementContext {
        systemVariables = Collections.unmodifiableMap(new TreeMap<>(systemVariables));
        userVariables = Collections.unmodifiableMap(new TreeMap<>(userVariables));
    }

    public StatementContext(
            Map<String, BigInteger> systemVariables, Map<String, String> userVariables, @Nullable String loadedFile) {
        this(systemVariables, userVariables, loadedFile, null);
    }

    public static StatementContext of(StatementSession session) {
        return new StatementContext(Map.of(), Map.of(), null, session);
    }

    public boolean isEmpty() {
        return systemVariables.isEmpty() && userVariables.isEmpty() && loadedFile == null;
    }
}
