package dev.tailrace.sink.sql.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.Field;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.UnfitValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Does in the target what the source's foreign keys did without logging it, as {@link Cascade} describes. Each key's action
 * is one statement for many parents. Values travel as literals.
 */
final class CascadeReplay {
    /** How many parents one statement names, and how many rows one query reads. */
    private static final int PAGE = 500;

    private static final String NULL = "NULL";

    private final RowReplay rows;
    private final Applier applier;
    private final Dialect dialect;
    private final Foresight foresight;

    // Deletes of one table can be replayed together, until something else touches a table that they reach.
    private final List<Row> deleted = new ArrayList<>();
    private @Nullable CascadePlan deletesPlan;

    CascadeReplay(RowReplay rows, Applier applier, Dialect dialect, Foresight foresight) {
        this.rows = rows;
        this.applier = applier;
        this.dialect = dialect;
        this.foresight = foresight;
    }

    /** Comes before the change is applied to its own table. */
    void before(RowChange change) {
        if (deletesPlan != null
                && deletesPlan.reached().contains(change.definition().name())) {
            flush();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Plans are cached.
    void after(RowChange change) {
        CascadePlan plan = foresight.cascadeOf(change);
        Row before = requireNonNull(change.before());
        if (plan != deletesPlan || deleted.size() == PAGE) {
            flush();
        }
        if (change.after() == null) {
            deletesPlan = plan;
            deleted.add(before);
        } else {
            replay(plan, List.of(before), change.after());
        }
    }

    void flush() {
        if (deletesPlan != null) {
            CascadePlan plan = deletesPlan;
            deletesPlan = null;
            replay(plan, deleted, null);
            deleted.clear();
        }
    }

    /** @param after the one parent's new image; null if the parents were deleted */
    private void replay(CascadePlan plan, List<Row> parents, @Nullable Row after) {
        Table parent = parents.get(0).table();
        for (Reference reference : plan.replayedBelow(parent.name())) {
            List<Column> theirs = columns(parent, reference.key().parentColumns());
            List<Column> own = columns(reference.child(), reference.key().columns());
            for (RowReplay.Outlet outlet : outletsOf(reference)) {
                BiFunction<Row, Integer, String> literal = (row, part) ->
                        literal(row, theirs.get(part), outlet.target().field(own.get(part)));
                List<List<String>> old = parents.stream()
                        .map(row -> IntStream.range(0, own.size())
                                .mapToObj(part -> literal.apply(row, part))
                                .toList())
                        .toList();
                Map<Column, String> changes = new HashMap<>();
                for (int part = 0; after != null && part < own.size(); part++) {
                    if (parents.get(0).differs(theirs.get(part), after)) {
                        changes.put(own.get(part), literal.apply(after, part));
                    }
                }
                act(plan, reference, outlet, old, after == null ? null : changes);
            }
        }
    }

    /** @param changes the child columns' new values, for those whose parent columns have changed; null for a delete */
    private void act(
            CascadePlan plan,
            Reference reference,
            RowReplay.Outlet outlet,
            List<List<String>> old,
            @Nullable Map<Column, String> changes) {
        ForeignKey.Action action =
                changes == null ? reference.key().onDelete() : reference.key().onUpdate();
        List<List<String>> matched =
                old.stream().filter(values -> !values.contains(NULL)).distinct().toList();
        if (matched.isEmpty()
                || (changes != null && changes.isEmpty())
                || (action != ForeignKey.Action.CASCADE && action != ForeignKey.Action.SET_NULL)) {
            return;
        }
        List<Column> own = columns(reference.child(), reference.key().columns());
        Map<Column, String> assignments = action == ForeignKey.Action.CASCADE
                ? changes
                : own.stream().collect(Collectors.toMap(column -> column, column -> NULL));
        String condition = among(outlet.target(), own, matched);
        if (plan.replayedBelow(reference.childName()).isEmpty() || !outlet.live()) {
            send(outlet.target(), assignments, condition);
            return;
        }
        int found;
        do {
            found = actOnPage(plan, reference.child(), outlet.target(), assignments, condition);
        } while (found == PAGE);
    }

    /** The rows that it changes meet the condition no longer. Each is a parent in its turn. */
    private int actOnPage(
            CascadePlan plan,
            Table child,
            TargetTable target,
            @Nullable Map<Column, String> assignments,
            String condition) {
        List<Reference> below = plan.replayedBelow(child.name());
        List<Column> read = Stream.concat(
                        child.primaryKey().stream(),
                        below.stream().flatMap(key -> columns(child, key.key().parentColumns()).stream()))
                .distinct()
                .toList();
        List<List<@Nullable String>> page = applier.idle()
                .query("SELECT "
                        + read.stream()
                                .map(column -> dialect.asLiteral(column, target.field(column)))
                                .collect(joining(", "))
                        + " FROM " + dialect.quote(target.name()) + " WHERE " + condition + " LIMIT " + PAGE);
        if (page.isEmpty()) {
            return 0;
        }
        Function<List<Column>, List<List<String>>> valuesOf = some -> page.stream()
                .map(row -> some.stream()
                        .map(column -> requireNonNull(row.get(read.indexOf(column))))
                        .toList())
                .toList();
        send(target, assignments, among(target, child.primaryKey(), valuesOf.apply(child.primaryKey())));
        for (Reference reference : below) {
            List<Column> theirs = columns(child, reference.key().parentColumns());
            List<Column> own = columns(reference.child(), reference.key().columns());
            Map<Column, String> changes = new HashMap<>();
            for (int part = 0; assignments != null && part < own.size(); part++) {
                if (assignments.containsKey(theirs.get(part))) {
                    changes.put(own.get(part), assignments.get(theirs.get(part)));
                }
            }
            for (RowReplay.Outlet outlet : outletsOf(reference)) {
                act(plan, reference, outlet, valuesOf.apply(theirs), assignments == null ? null : changes);
            }
        }
        return page.size();
    }

    private void send(TargetTable target, @Nullable Map<Column, String> assignments, String condition) {
        String start = assignments == null
                ? "DELETE FROM " + dialect.quote(target.name())
                : dialect.update(
                        target,
                        assignments.keySet().stream().collect(Collectors.toMap(target::field, assignments::get)));
        applier.execute(start + " WHERE " + condition);
    }

    private String among(TargetTable target, List<Column> columns, List<List<String>> values) {
        if (columns.size() == 1) {
            return values.stream()
                    .map(one -> one.get(0))
                    .collect(joining(", ", dialect.list(target.fields(columns)) + " IN (", ")"));
        }
        return values.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(part ->
                                dialect.quote(target.field(columns.get(part)).name()) + " = " + row.get(part))
                        .collect(joining(" AND ")))
                .collect(joining(" OR "));
    }

    private String literal(Row row, Column column, Field field) {
        try {
            return dialect.literal(row, column, field);
        } catch (UnfitValueException e) {
            throw TableSender.explain(e, row.table(), "a parent row");
        }
    }

    private List<RowReplay.Outlet> outletsOf(Reference reference) {
        RowReplay.Route route = rows.flushed(reference.child());
        return route == null
                ? List.of()
                : Stream.of(route.shadow, route.live).filter(Objects::nonNull).toList();
    }

    private static List<Column> columns(Table table, List<String> names) {
        return names.stream().map(name -> table.column(name).orElseThrow()).toList();
    }
}
