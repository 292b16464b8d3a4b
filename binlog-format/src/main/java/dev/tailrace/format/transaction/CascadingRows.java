package dev.tailrace.format.transaction;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.history.TableHistory;
import dev.tailrace.format.rows.TableMap;
import java.util.List;

/** What the head of a rows event says of cascades. */
final class CascadingRows {
    private static final int TABLE_ID_LENGTH = 6;
    private static final int HEAD_LENGTH = TABLE_ID_LENGTH + 2;
    private static final int NO_FOREIGN_KEY_CHECKS = 0x02;
    private static final int CASCADES_ARE_LOGGED = 0x10;

    private CascadingRows() {}

    /** Whether these are updates or deletes for which InnoDB ran any foreign keys, and so logged nothing of that. */
    static boolean mayCascade(Event rows, TableMap map) {
        if (rows.type() == EventType.WRITE_ROWS || rows.type() == EventType.WRITE_ROWS_V1) {
            return false;
        }
        ByteReader body = rows.body();
        body.skip(TABLE_ID_LENGTH);
        int flags = body.uint16();
        return (flags & NO_FOREIGN_KEY_CHECKS) == 0
                && ((flags & CASCADES_ARE_LOGGED) == 0 || !map.server().has(Trait.FLAGS_LOGGED_CASCADES));
    }

    static boolean deletes(Event rows) {
        return rows.type() == EventType.DELETE_ROWS || rows.type() == EventType.DELETE_ROWS_V1;
    }

    /** For each kind of change that the rows may be, whether it deletes. */
    static List<Boolean> kindsOf(Event rows, TableMap map, TableHistory history) {
        return deletes(rows) ? List.of(true) : history.mayBeVersioned(map) ? List.of(false, true) : List.of(false);
    }

    /** The event without its rows. It still tells that a filtered parent was updated, or deleted from. */
    static Event headOf(Event rows) {
        return rows.withoutLast(rows.body().remaining() - HEAD_LENGTH).copy();
    }

    static boolean isHeadOnly(Event rows) {
        return rows.body().remaining() == HEAD_LENGTH;
    }
}
