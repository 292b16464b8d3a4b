package dev.tailrace.schema.sql;

import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import java.util.function.BiPredicate;

/**
 * The settings under which a statement ran.
 *
 * @param database the current database, or empty
 * @param serverCharset what a new database inherits, or empty if unknown
 * @param explicitTimestampDefaults if false, a TIMESTAMP column is NOT NULL unless it says otherwise
 * @param repertoire whether a label reaches a column of a character set, which is empty if unknown, as it is spelled
 * @param connection tells the sessions of one log apart
 */
public record Session(
        Dialect server,
        long sqlMode,
        String database,
        String serverCharset,
        boolean explicitTimestampDefaults,
        BiPredicate<String, String> repertoire,
        Provenance provenance,
        long connection) {
    /** Where a statement comes from, which decides what its text leaves open. */
    public enum Provenance {
        LOG,
        /** The log shows that it changed the catalogue, whatever IF NOT EXISTS says. */
        LOG_WITH_EFFECT,
        /** It, or the stored program around it, may have used a temporary table. */
        LOG_WITH_TEMPORARY_TABLE,
        /** The server wrote it in place of the user's, as it does for CREATE ... SELECT, and may have masked labels. */
        REWRITTEN,
        /** The server's own description of what exists: the answer to SHOW CREATE, or a dump. */
        DESCRIPTION
    }

    public static Session describing(Dialect server, String database) {
        return new Session(server, 0, database, "", true, (charset, text) -> true, Provenance.DESCRIPTION, 0);
    }

    public Session toggling(SqlMode mode) {
        return new Session(
                server,
                sqlMode ^ mode.mask(),
                database,
                serverCharset,
                explicitTimestampDefaults,
                repertoire,
                provenance,
                connection);
    }

    /** For columns and keys. The log does not say whether the case of tables counts. */
    public NameRules names() {
        return NameRules.of(server, false);
    }

    public boolean has(SqlMode mode) {
        return (sqlMode & mode.mask()) != 0;
    }
}
