package dev.tailrace.format.transaction;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import org.jspecify.annotations.Nullable;

/** The statement that a server may log ahead of its row changes. */
final class OriginalSql {
    /** Held after each statement, so that its text is not taken for that of a later one which was logged without. */
    static final Event NONE = withoutText();

    private static final int END_OF_STATEMENT = 1;
    private static final int TABLE_ID_LENGTH = 6;

    private OriginalSql() {}

    /** The log does not say which charset the client used, so this is right for UTF-8 only. */
    static @Nullable String of(Event rowsQuery) {
        ByteReader body = rowsQuery.body();
        body.skip(1); // a length that overflows at 256
        return body.hasRemaining() ? body.utf8(body.remaining()) : null;
    }

    /** Whether these are a statement's last rows. */
    static boolean endsWith(Event event) {
        if (!EventType.holdsRows(event.type())) {
            return false;
        }
        ByteReader body = event.body();
        body.skip(TABLE_ID_LENGTH);
        return (body.uint16() & END_OF_STATEMENT) != 0;
    }

    private static Event withoutText() {
        byte[] bytes = new byte[Event.HEADER_LENGTH + 1];
        bytes[Event.TYPE_OFFSET] = EventType.ROWS_QUERY;
        return Event.owning(bytes);
    }
}
