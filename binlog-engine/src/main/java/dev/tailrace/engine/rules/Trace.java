package dev.tailrace.engine.rules;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * How the rules of one pattern have come to a table, and where DDL has taken their columns. Immutable.
 *
 * @param whole false if only their masks and filters apply, as to a table that was made LIKE one of theirs
 * @param columns by the identity of a name in the rules; none is unseen
 */
record Trace(boolean whole, Map<String, Whereabouts> columns) {
    static final Trace BY_NAME = new Trace(true, Map.of());

    Whereabouts of(String name) {
        String identity = ColumnName.identity(name);
        return columns.getOrDefault(identity, Whereabouts.unseen(identity));
    }

    Optional<Column> find(String name, Table table) {
        return of(name).in(table, name);
    }

    /** @param step gets each name's identity and its whereabouts */
    Trace moving(Collection<ColumnName> names, BiFunction<String, Whereabouts, Whereabouts> step) {
        Map<String, Whereabouts> moved = new TreeMap<>(columns);
        for (ColumnName name : names) {
            String identity = ColumnName.identity(name.name());
            moved.put(identity, step.apply(identity, of(identity)));
        }
        moved.values().removeIf(each -> each.state() == Whereabouts.State.UNSEEN);
        return new Trace(whole, moved);
    }

    /** Notes those of the columns that the table has, so that one which vanishes without a logged cause is missed. */
    Trace seenIn(Table table, Collection<ColumnName> names) {
        return moving(
                names,
                (name, known) -> (known.state() == Whereabouts.State.AWAITED
                                ? table.column(known.column())
                                : known.in(table, name))
                        .map(column -> known.at(Whereabouts.State.PRESENT, column.name()))
                        .orElse(known));
    }

    /** What is known of a table that takes this one's name counts for more. */
    Trace replacedBy(Trace successor) {
        Map<String, Whereabouts> all = new TreeMap<>(columns);
        all.putAll(successor.columns);
        return new Trace(whole || successor.whole, all);
    }

    /** Without the columns that have their rules' own names. */
    Trace renamedAlone() {
        Map<String, Whereabouts> renamed = new TreeMap<>(columns);
        renamed.entrySet()
                .removeIf(each ->
                        each.getValue().equals(new Whereabouts(Whereabouts.State.PRESENT, each.getKey(), Set.of())));
        return new Trace(whole, renamed);
    }
}
