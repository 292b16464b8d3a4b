package dev.tailrace.format.event;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.source.Dialect;

/**
 * A logged statement, with the session settings that give its text a meaning.
 *
 * @param database the current database, or empty
 * @param sql in the charset of {@code clientCollation}
 * @param errorCode not 0 if the statement failed after it had changed something
 * @param header the event that it came from, for its flags and time
 * @param connection tells the sessions of one log apart
 * @param amongRows whether it is part of a transaction, as the CREATE of a CREATE ... SELECT is
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record QueryEvent(
        String database,
        byte[] sql,
        int errorCode,
        SessionStatus session,
        Event header,
        long connection,
        boolean amongRows) {
    private static final int THREAD_AND_DURATION = 8;
    private static final int LOAD_FILE_FIELDS = 13;

    /** Reads a QUERY or an EXECUTE_LOAD_QUERY event. */
    public static QueryEvent parse(Event event, Dialect writer) {
        ByteReader body = event.body();
        long connection = event.serverId() << Integer.SIZE | body.uint32();
        body.skip(Integer.BYTES); // duration
        int databaseLength = body.uint8();
        int errorCode = body.uint16();
        int statusLength = body.uint16();
        if (event.type() == EventType.EXECUTE_LOAD_QUERY) {
            body.skip(LOAD_FILE_FIELDS);
        }
        SessionStatus session = SessionStatus.parse(body.slice(statusLength), writer);
        String database = body.utf8(databaseLength);
        body.skip(1);
        return new QueryEvent(database, body.bytes(body.remaining()), errorCode, session, event, connection, false);
    }

    public QueryEvent inTransaction() {
        return new QueryEvent(database, sql, errorCode, session, header, connection, true);
    }

    /** How long the statement ran. It is negative if its session's clock was set ahead. */
    public static int seconds(Event event) {
        ByteReader body = event.body();
        body.skip(Integer.BYTES);
        return (int) body.uint32();
    }

    /** A cursor over just the text of a QUERY event, for the hot path. */
    public static ByteReader text(Event event) {
        ByteReader body = event.body();
        body.skip(THREAD_AND_DURATION);
        int databaseLength = body.uint8();
        body.skip(Short.BYTES);
        body.skip(body.uint16() + databaseLength + 1L);
        return body;
    }
}
