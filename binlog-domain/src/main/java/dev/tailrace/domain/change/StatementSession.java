package dev.tailrace.domain.change;

import org.jspecify.annotations.Nullable;

/**
 * The settings that gave DDL its meaning, in the numbers of the server that logged it.
 *
 * @param database the current one, or empty
 * @param serverCollation 0 if it was not logged
 * @param timeZone empty unless the statement used it
 * @param explicitTimestampDefaults null where the server does not log it
 */
public record StatementSession(
        String database,
        long sqlMode,
        int serverCollation,
        String timeZone,
        int startMicros,
        @Nullable Boolean explicitTimestampDefaults) {}
