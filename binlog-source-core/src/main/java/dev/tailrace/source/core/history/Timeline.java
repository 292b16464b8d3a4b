package dev.tailrace.source.core.history;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.TableState;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What a pinned schema and the log make certain of other moments: later statements are applied, and earlier ones undone
 * where they can be. A migration asks once for each of thousands of tables, so an answer costs only the statements
 * between its moment and the last one's.
 */
final class Timeline {
    private record Undone(StatementPosition statement, Runnable redo) {}

    private final PinnedSchema pinned;
    private final StatementPosition pin;
    private final DdlLog log;
    private final Set<String> ownReasons = new HashSet<>(Set.of(TableState.NEVER_SEEN.unknownReason()));

    /** The earliest first. */
    private final Deque<Undone> undone = new ArrayDeque<>();

    private Schema schema;
    private StatementPosition current;
    private boolean hasFilled;

    Timeline(PinnedSchema pinned, DdlLog log) {
        this.pinned = pinned;
        this.log = log;
        pin = StatementPosition.at(pinned.position());
        schema = pinned.schema().copy();
        current = pin;
        schema.tableNames().forEach(table -> ownReasons.add(schema.table(table).unknownReason()));
    }

    /** What a statement makes certain where the catalogue is not there to confirm its reading. */
    static LoggedStatement unconfirmed(LoggedStatement logged) {
        return logged.hasTwoReadings() ? logged.leavingUnknown() : logged;
    }

    PinnedSchema pinned() {
        return pinned;
    }

    /** The result holds until the next call. */
    Schema at(StatementPosition moment) {
        if (current.compareTo(pin) > 0 && current.compareTo(moment) > 0) {
            schema = pinned.schema().copy();
            current = pin;
        }
        while (!undone.isEmpty() && undone.getFirst().statement().compareTo(moment) < 0) {
            undone.removeFirst().redo().run();
        }
        for (Map.Entry<StatementPosition, LoggedStatement> later :
                log.between(moment, current).descendingMap().entrySet()) {
            later.getValue().undoIn(schema);
            undone.addFirst(new Undone(later.getKey(), schema.settleForNow()));
        }
        log.between(current.compareTo(pin) > 0 ? current : pin, moment)
                .values()
                .forEach(earlier -> unconfirmed(earlier).applyTo(schema));
        schema.settle();
        current = moment;
        return schema;
    }

    /** Fills the gaps in a schema at a moment: all of them the first time, and then only those of these tables. */
    void fill(Schema gappy, StatementPosition moment, Collection<TableName> tables) {
        if (hasFilled) {
            gappy.adopt(at(moment), tables);
        } else {
            gappy.adopt(at(moment));
            hasFilled = true;
        }
    }

    /** Fills the gaps in a statement's tables, from what they were after it or else before it. */
    void fillAfter(Schema gappy, LoggedStatement statement, StatementPosition before, StatementPosition after) {
        fill(gappy, after, statement.involved());
        Schema followed = at(before);
        statement.applyTo(followed);
        gappy.adopt(followed, statement.involved());
        followed.revert();
    }

    /** Whether the log has been searched, so that further answers are cheap. */
    boolean hasFilled() {
        return hasFilled;
    }

    /** Whether it is a later statement, rather than a gap in the pinned schema, that leaves the table unknown. */
    boolean isHiddenByLaterDdl(TableName table, StatementPosition moment) {
        TableState state = at(moment).table(table);
        return state.definition() == null && !ownReasons.contains(state.unknownReason());
    }
}
