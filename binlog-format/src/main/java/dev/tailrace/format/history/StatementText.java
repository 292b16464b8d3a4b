package dev.tailrace.format.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.change.StatementSession;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.format.charset.Charsets;
import dev.tailrace.format.charset.Collations;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.format.event.SessionStatus;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.parser.StatementParser;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.sql.Session.Provenance;
import dev.tailrace.schema.sql.SqlMode;
import dev.tailrace.schema.sql.Tokens;
import dev.tailrace.schema.statement.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A logged statement as text, with the settings to read it under.
 *
 * <p>For CREATE ... SELECT and for a generated primary key, the server logs a CREATE TABLE of its own. That is in UTF-8
 * and has backslash escapes, whatever settings are logged beside it.
 *
 * @param utf8 its bytes read as UTF-8
 * @param ambiguous whether that matters here, and a client may as well have sent the output of SHOW CREATE TABLE
 */
public record StatementText(String text, String utf8, Session session, boolean ambiguous) {
    private static final long MARIADB_EXPLICIT_TIMESTAMP_DEFAULTS = 1L << 24;
    /** NO_TABLE_OPTIONS, ANSI, and the modes that are named after other servers. */
    private static final long MODES_WITHOUT_TABLE_OPTIONS = 0b111_0101_1111L << 8;

    private static final String GENERATED_KEY = "bigint unsigned NOT NULL AUTO_INCREMENT /*!80023 INVISIBLE */";

    static StatementText of(QueryEvent query, Dialect dialect) {
        SessionStatus status = query.session();
        byte[] sql = query.sql();
        // A string in a statement may hold any bytes, so this does not insist on valid UTF-8.
        String utf8 = new String(sql, UTF_8);
        String charset = charsetOf(status.clientCollation(), dialect);
        String sent = Charsets.transcoder(charset) == null ? utf8 : Charsets.decode(charset, sql, 0, sql.length);

        boolean rewritten = hasServersLayout(utf8)
                && (!status.committedDdl() || utf8.contains(GENERATED_KEY))
                && (sent.equals(utf8) || utf8.indexOf('\uFFFD') < 0);
        if (!rewritten) {
            return new StatementText(sent, utf8, session(query, dialect, status.sqlMode(), provenance(query)), false);
        }
        long mode = status.sqlMode() & ~SqlMode.NO_BACKSLASH_ESCAPES.mask();
        boolean matters = !sent.equals(utf8) || (mode != status.sqlMode() && utf8.contains("\\"));

        boolean certain = dialect.has(Trait.MARKS_CLIENTS_DDL) && !status.committedDdl();
        return new StatementText(utf8, utf8, session(query, dialect, mode, Provenance.REWRITTEN), matters && !certain);
    }

    /** What a client must set for the text to mean the same again. */
    public static StatementSession sessionOf(QueryEvent query, Dialect dialect) {
        SessionStatus status = query.session();
        return new StatementSession(
                query.database(),
                of(query, dialect).session().sqlMode(),
                status.serverCollation(),
                status.timeZone(),
                status.startMicros(),
                explicitTimestampDefaults(status, dialect));
    }

    private static @Nullable Boolean explicitTimestampDefaults(SessionStatus status, Dialect dialect) {
        if (dialect.has(Trait.TIMESTAMP_DEFAULTS_AMONG_OPTIONS)) {
            return (status.options() & MARIADB_EXPLICIT_TIMESTAMP_DEFAULTS) != 0;
        }
        return status.explicitTimestampDefaults();
    }

    /**
     * Whether other settings would give it other names or labels. A prepared statement, and one under SET STATEMENT,
     * is parsed under other settings than those that are logged with it.
     *
     * @param reading the statement under the logged settings
     */
    boolean hasOtherReadingThan(Statement reading) {
        if (session.provenance() == Provenance.REWRITTEN) {
            return ambiguous;
        }
        return (!utf8.equals(text) && readsOtherwise(utf8, session, reading))
                || (text.indexOf('\\') >= 0
                        && readsOtherwise(text, session.toggling(SqlMode.NO_BACKSLASH_ESCAPES), reading));
    }

    private static boolean readsOtherwise(String sql, Session session, Statement reading) {
        Statement other = StatementParser.parse(sql, session);
        List<String> spellings = other.spellings();
        return other.isUnderstood()
                && !spellings.equals(reading.spellings())
                && spellings.stream().noneMatch(spelling -> spelling.indexOf('\uFFFD') >= 0)
                && Tokens.isWellQuoted(sql, session);
    }

    /**
     * Whether it may be the CREATE that a server writes for a table LIKE a temporary one. That has the engine, but not
     * the character set. The one for CREATE ... SELECT looks the same if the user named an engine.
     */
    boolean mayOmitCharset(QueryEvent query) {
        if (!query.header().has(EventFlag.THREAD_SPECIFIC) || query.amongRows() || !hasServersLayout(utf8)) {
            return false;
        }
        String options = utf8.substring(utf8.lastIndexOf("\n)") + 1);
        return (options.contains(" ENGINE=") || (session.sqlMode() & MODES_WITHOUT_TABLE_OPTIONS) != 0)
                && !options.endsWith(" START TRANSACTION");
    }

    private static boolean hasServersLayout(String sql) {
        int columns = sql.indexOf('\n');
        return (sql.startsWith("CREATE TABLE ") || sql.startsWith("CREATE OR REPLACE TABLE "))
                && (sql.startsWith(" (\n  `", columns - 2) || sql.startsWith(" (\n  \"", columns - 2));
    }

    private static Session session(QueryEvent query, Dialect dialect, long sqlMode, Provenance provenance) {
        SessionStatus status = query.session();
        boolean explicitDefaults = Boolean.TRUE.equals(explicitTimestampDefaults(status, dialect));
        String serverCharset =
                status.serverCollation() == 0 ? "" : Collations.charsetOf(status.serverCollation(), dialect);
        LabelRoute labels = provenance == Provenance.REWRITTEN
                ? LabelRoute.DIRECT
                : new LabelRoute(
                        charsetOf(status.clientCollation(), dialect), charsetOf(status.connectionCollation(), dialect));
        return new Session(
                dialect,
                sqlMode,
                query.database(),
                serverCharset,
                explicitDefaults,
                labels,
                provenance,
                query.connection());
    }

    private static String charsetOf(int collation, Dialect dialect) {
        return collation == 0 ? CharacterSets.BINARY : Collations.charsetOf(collation, dialect);
    }

    private static Provenance provenance(QueryEvent query) {
        if (query.header().has(EventFlag.THREAD_SPECIFIC)) {
            return Provenance.LOG_WITH_TEMPORARY_TABLE;
        }
        return query.session().committedDdl() ? Provenance.LOG_WITH_EFFECT : Provenance.LOG;
    }
}
