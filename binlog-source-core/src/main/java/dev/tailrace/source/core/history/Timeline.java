package dev.tailrace.source.core.history;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.state.Schema;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Map;

/**
 * What a pinned schema and the log make certain of other moments: later statements are applied, and earlier ones undone
 * where they can be. A migration asks once for each of thousands of tables, so an answer costs only the statements
 * between its moment and the last one's.
 */
final class Timeline {
    private record Undone(Moment statement, Runnable redo) {}

    private final PinnedSchema pinned;
    private final Moment pin;
    private final DdlLog log;

    /** The earliest first. */
    private final Deque<Undone> undone = new ArrayDeque<>();

    private Schema schema;
    private Moment current;
    private boolean gaveEverything;

    Timeline(PinnedSchema pinned, DdlLog log) {
        this.pinned = pinned;
        this.log = log;
        pin = Moment.at(pinned.position());
        schema = pinned.schema().copy();
        current = pin;
    }

    PinnedSchema pinned() {
        return pinned;
    }

    /** The result holds until the next call. */
    Schema at(Moment moment) {
        if (current.compareTo(pin) > 0 && current.compareTo(moment) > 0) {
            schema = pinned.schema().copy();
            current = pin;
        }
        while (!undone.isEmpty() && undone.getFirst().statement().compareTo(moment) < 0) {
            undone.removeFirst().redo().run();
        }
        for (Map.Entry<Moment, LoggedStatement> later :
                log.between(moment, current).descendingMap().entrySet()) {
            later.getValue().undoIn(schema);
            undone.addFirst(new Undone(later.getKey(), schema.settleForNow()));
        }
        log.between(current.compareTo(pin) > 0 ? current : pin, moment)
                .values()
                .forEach(earlier -> earlier.applyTo(schema));
        schema.settle();
        current = moment;
        return schema;
    }

    /** Fills the gaps in a schema at a moment: all of them the first time, and then only those of these tables. */
    void fill(Schema gappy, Moment moment, Collection<TableName> tables) {
        if (gaveEverything) {
            gappy.adopt(at(moment), tables);
        } else {
            gappy.adopt(at(moment));
            gaveEverything = true;
        }
    }

    /** Fills the gaps that a statement has left in its tables, from what they were before it. */
    void fillAfter(Schema gappy, LoggedStatement statement, Moment before) {
        Schema followed = at(before);
        statement.applyTo(followed);
        gappy.adopt(followed, statement.tables());
        followed.revert();
    }
}
