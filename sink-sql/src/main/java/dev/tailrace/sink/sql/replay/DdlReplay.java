package dev.tailrace.sink.sql.replay;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.Mapping;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sink.sql.state.MirroredTable;
import dev.tailrace.sink.sql.state.MirroredTables;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Applies the events of one statement as one step, since after a swap each table has the other's old name. */
final class DdlReplay {
    private final Mapping mapping;
    private final MirroredTables tables;
    private final TableLifecycle lifecycle;
    private final TableEditor editor;

    DdlReplay(Mapping mapping, MirroredTables tables, TableLifecycle lifecycle, TableEditor editor) {
        this.mapping = mapping;
        this.tables = tables;
        this.lifecycle = lifecycle;
        this.editor = editor;
    }

    /** Returns whether it has left steps that must run before any more rows are written. */
    boolean apply(List<StatementChange> events) {
        Map<StatementChange, DdlEffect> effects = new LinkedHashMap<>();
        Set<TableName> vacated = new HashSet<>();
        for (StatementChange event : events) {
            DdlEffect effect = DdlEffect.of(event, mapping);
            effects.put(event, effect);
            if (effect == DdlEffect.VACATE) {
                vacated.add(DdlEffect.tableOf(event));
            } else if (effect == DdlEffect.MOVE || effect == DdlEffect.COPY) {
                Optional.ofNullable(requireNonNull(event.schemaChange()).oldName())
                        .ifPresent(old -> tables.followRename(old, requireNonNull(DdlEffect.tableOf(event))));
            }
        }
        // Every table is picked up before any is put down.
        List<Runnable> moves = events.stream()
                .filter(event -> effects.get(event) == DdlEffect.MOVE)
                .map(event -> pickUp(requireNonNull(event.schemaChange()), vacated))
                .toList();
        moves.forEach(Runnable::run);
        effects.forEach(this::apply);
        return effects.values().stream()
                .anyMatch(Set.of(DdlEffect.ALTER, DdlEffect.VACATE, DdlEffect.MOVE, DdlEffect.DROP_DATABASE)::contains);
    }

    private void apply(StatementChange event, DdlEffect effect) {
        TableName name = DdlEffect.tableOf(event);
        MirroredTable entry = name == null ? null : tables.find(name);
        SchemaChange change = event.schemaChange();
        switch (effect) {
            case CREATE ->
                lifecycle.create(requireNonNull(requireNonNull(change).after()));
            case COPY -> freeze(lifecycle.claim(requireNonNull(name)), requireNonNull(change));
            case COPY_ALL ->
                tables.all().stream().filter(table -> !table.dropped).forEach(lifecycle::freezeAndCopy);
            case DROP_DATABASE ->
                tables.all().stream()
                        .filter(table -> table.source.database().equals(event.database()))
                        .forEach(table -> lifecycle.vacate(table, false));
            default -> {
                if (entry != null && !entry.dropped) {
                    apply(entry, effect, requireNonNull(change));
                }
            }
        }
    }

    private void apply(MirroredTable entry, DdlEffect effect, SchemaChange change) {
        if (effect == DdlEffect.VACATE) {
            lifecycle.vacate(entry, false);
        } else if (effect == DdlEffect.EMPTY) {
            Stream.of(entry.current(), entry.shadow).filter(Objects::nonNull).forEach(editor::empty);
        } else if (effect == DdlEffect.ALTER) {
            alter(entry, change);
        }
    }

    private void alter(MirroredTable entry, SchemaChange change) {
        Table before = requireNonNull(change.before());
        lifecycle.prepareForRows(before, true);
        TargetTable live = entry.current();
        if (live == null) {
            noteDroppedColumns(entry, change);
        } else {
            entry.live = editor.alter(live, true, change);
        }
        if (entry.shadow != null) {
            entry.shadow = editor.alter(entry.shadow, false, change);
        }
        tables.changed(entry);
    }

    private void freeze(MirroredTable entry, SchemaChange change) {
        lifecycle.freeze(entry);
        if (entry.source.equals(change.oldName())) {
            noteDroppedColumns(entry, change);
        }
    }

    private static void noteDroppedColumns(MirroredTable entry, SchemaChange change) {
        Table before = change.before();
        if (before != null && !change.keptColumns().isEmpty()) {
            before.columns().stream()
                    .map(Column::name)
                    .filter(name -> !change.keptColumns().containsValue(name))
                    .forEach(entry.droppedColumns::add);
        }
    }

    /**
     * Views, indexes and grants belong to a name. So a table itself moves only if nothing takes its old name, and otherwise
     * its rows are copied within the target.
     */
    private Runnable pickUp(SchemaChange change, Set<TableName> vacated) {
        Table before = requireNonNull(change.before());
        Table after = requireNonNull(change.after());
        MirroredTable from = tables.find(before.name());
        TargetTable live = from == null ? null : from.current();
        if (from == null) {
            return () -> Optional.ofNullable(tables.find(after.name())).ifPresent(lifecycle::freezeAndCopy);
        } else if (live == null || !live.fits(before)) {
            return () -> lifecycle.freezeAndCopy(lifecycle.claim(after.name()));
        } else if (live.ours() && vacated.contains(before.name())) {
            lifecycle.vacate(from, true);
            return () -> lifecycle.takeOver(live, after);
        }
        return () -> editor.copyRows(live, lifecycle.create(after));
    }
}
