package dev.tailrace.format.transaction;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.group.Control;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Which of a transaction's events were undone. A server logs undone work, followed by the rollback, when the same
 * transaction also did something that cannot be undone.
 */
final class Rollbacks {
    static final Rollbacks NONE = new Rollbacks(NameRules.ofAnyServer(false));

    private final NameRules names;

    private final BitSet undone = new BitSet();
    private final Map<String, Integer> savepoints = new HashMap<>();
    private int next;
    private int lastStatement = -1;
    private boolean coverStatements;

    private Rollbacks(NameRules names) {
        this.names = names;
    }

    static Rollbacks in(HeldEvents events, Supplier<Dialect> writer) {
        if (!events.hasRollback()) {
            return NONE;
        }
        Rollbacks rollbacks = new Rollbacks(NameRules.of(writer.get(), false));
        events.forEach(rollbacks::note);
        return rollbacks;
    }

    /** @param ordinal an event's place in the transaction, from 0 */
    boolean undid(int ordinal) {
        return undone.get(ordinal);
    }

    /** Whether a logged statement was rolled back. Its writes to non-transactional tables stand all the same. */
    boolean coverStatements() {
        return coverStatements;
    }

    private void note(Event event) {
        Control control = Control.of(event);
        if (control == Control.SAVEPOINT) {
            savepoints.put(comparable(control.operand(event)), next);
        } else if (control == Control.ROLLBACK_TO) {
            undoFrom(savepoint(control.operand(event)));
        } else if (control == Control.ROLLBACK) {
            undoFrom(0);
        } else if (event.type() == EventType.QUERY || event.type() == EventType.EXECUTE_LOAD_QUERY) {
            lastStatement = next;
        }
        next++;
    }

    private void undoFrom(int ordinal) {
        undone.set(ordinal, next);
        coverStatements |= lastStatement >= ordinal;
    }

    private int savepoint(String name) {
        Integer ordinal = savepoints.get(comparable(name));
        if (ordinal == null) {
            throw new DecodeException("The transaction rolls back to the savepoint " + name + ", which the log does "
                    + "not have, so what it kept is unknown. Copy its tables afresh with 'tailrace snapshot'.");
        }
        return ordinal;
    }

    private String comparable(String name) {
        String bare = name;
        for (String quote : List.of("`", "\"")) {
            if (name.length() > 1 && name.startsWith(quote)) {
                bare = name.substring(1, name.length() - 1).replace(quote + quote, quote);
            }
        }
        return names.foldSavepoint(bare);
    }
}
