package dev.tailrace.engine.rules;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * How the rules of one pattern have come to a table, and where DDL has taken their columns. Immutable.
 *
 * @param whole false if the table was only made LIKE one of theirs
 * @param columns by the identity of a name in the rules, what that column is called now; after it, any others that have
 *     borne the name since. Empty once it is dropped. A name without an entry stands for itself.
 */
record Trace(boolean whole, Map<String, List<String>> columns) {
    static final Trace BY_NAME = new Trace(true, Map.of());

    /** The columns that a rule's name may mean, the likeliest first. */
    List<String> meanings(String name) {
        Set<String> meanings = new LinkedHashSet<>(columns.getOrDefault(ColumnName.identity(name), List.of()));
        meanings.add(ColumnName.identity(name));
        return List.copyOf(meanings);
    }

    /** Those of them that the table has. */
    List<Column> find(String name, Table table) {
        List<Column> found = new ArrayList<>();
        for (String meaning : meanings(name)) {
            table.columns().stream()
                    .filter(column -> ColumnName.identity(column.name()).equals(meaning))
                    .forEach(found::add);
        }
        return found;
    }

    boolean wasSeen(String name) {
        return columns.containsKey(ColumnName.identity(name));
    }

    boolean wasDropped(String name) {
        return wasSeen(name)
                && requireNonNull(columns.get(ColumnName.identity(name))).isEmpty();
    }

    Trace with(String name, List<String> now) {
        Map<String, List<String>> all = new TreeMap<>(columns);
        all.put(
                ColumnName.identity(name),
                now.stream().map(ColumnName::identity).distinct().toList());
        return new Trace(whole, all);
    }

    /** What is known of a table that takes this one's name counts for more. */
    Trace replacedBy(Trace successor) {
        Map<String, List<String>> all = new TreeMap<>(columns);
        all.putAll(successor.columns);
        return new Trace(whole || successor.whole, all);
    }

    /** After DDL that may have renamed or dropped the columns of these names. */
    Trace through(SchemaChange change, List<ColumnName> names) {
        Table before = change.before();
        Trace moved = this;
        for (ColumnName name : names) {
            List<String> had = before == null
                    ? List.of()
                    : find(name.name(), before).stream().map(Column::name).toList();
            if (!had.isEmpty()) {
                moved = moved.with(name.name(), successors(had, change));
            }
        }
        return moved;
    }

    /** Where it is not known what became of a column, it is still expected, so that its absence is noticed. */
    private static List<String> successors(List<String> had, SchemaChange change) {
        Table before = requireNonNull(change.before());
        Table after = change.after();
        if (!change.keptColumns().isEmpty()) {
            Map<String, String> newNames = new HashMap<>();
            change.keptColumns().forEach((now, then) -> newNames.put(then, now));
            return had.stream().map(newNames::get).filter(Objects::nonNull).toList();
        }
        boolean noneIsNew =
                after != null && after.columns().stream().allMatch(column -> before.indexOf(column.name()) >= 0);
        return had.stream()
                .filter(name -> !noneIsNew || requireNonNull(after).indexOf(name) >= 0)
                .toList();
    }

    /** In a table that has just been created, a column that has the rule's own name needs no trace. */
    Trace anew(Table table) {
        Map<String, List<String>> renamed = new TreeMap<>(columns);
        renamed.entrySet()
                .removeIf(entry -> entry.getValue().equals(List.of(entry.getKey()))
                        || (table.column(entry.getKey()).isPresent()
                                && entry.getValue().stream()
                                        .noneMatch(name -> table.column(name).isPresent())));
        return new Trace(whole, renamed);
    }

    /** Before a renaming of columns, given from each old name to the new. */
    Trace before(Map<String, String> renamed, List<ColumnName> names) {
        Map<String, String> oldNames = new HashMap<>();
        renamed.forEach((then, now) -> oldNames.put(ColumnName.identity(now), then));
        Trace earlier = this;
        for (ColumnName name : names) {
            String then = oldNames.get(meanings(name.name()).get(0));
            earlier = then == null ? earlier : earlier.with(name.name(), List.of(then));
        }
        return earlier;
    }
}
