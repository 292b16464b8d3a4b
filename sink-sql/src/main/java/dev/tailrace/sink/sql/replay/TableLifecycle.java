package dev.tailrace.sink.sql.replay;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.MirrorSettings;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sink.sql.state.MirroredTable;
import dev.tailrace.sink.sql.state.MirroredTables;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Takes each table through its states: built as a shadow, published, frozen until a copy comes, and dropped. */
final class TableLifecycle {
    private final MirrorSettings settings;
    private final MirroredTables tables;
    private final TableEditor editor;
    private final Applier applier;
    private final StaleTables stale;

    /** The shadows that are complete, and are published at the commit. */
    private final Map<MirroredTable, Table> complete = new LinkedHashMap<>();

    TableLifecycle(
            MirrorSettings settings, MirroredTables tables, TableEditor editor, Applier applier, StaleTables stale) {
        this.settings = settings;
        this.tables = tables;
        this.editor = editor;
        this.applier = applier;
        this.stale = stale;
    }

    /** Brings the entries in line with the settings and with the target, either of which the user may have changed. */
    void review() {
        Session session = applier.idle();
        Set<String> present = new HashSet<>();
        session.catalogue()
                .tablesStartingWith("")
                .forEach(name -> present.add(session.dialect().identityOf(name)));
        Predicate<TargetTable> exists =
                target -> present.contains(session.dialect().identityOf(target.name()));
        for (MirroredTable entry : tables.all()) {
            if (!tables.wouldKeepName(entry, entry.source)) {
                discardShadow(entry);
                tables.forget(entry);
                freezeAndCopy(tables.claim(entry.source));
                continue;
            }
            if (entry.live != null && !exists.test(entry.live)) {
                entry.live = null;
                entry.frozen = true;
                tables.changed(entry);
            }
            if (entry.shadow != null && !(exists.test(entry.shadow) && hasChosenTypes(entry, entry.shadow))) {
                freeze(entry);
            } else if (entry.live != null && entry.live.ours() && !hasChosenTypes(entry, entry.live)) {
                entry.frozen = true;
                tables.changed(entry);
            }
            if (entry.frozen && entry.shadow == null && !entry.dropped) {
                stale.requestCopy(entry.source);
            }
        }
        session.catalogue()
                .checkForeignKeysTo(
                        name -> tables.all().stream().anyMatch(entry -> !entry.dropped && entry.name.equals(name)));
        Set<TargetName> shadows = tables.all().stream()
                .map(entry -> entry.shadow)
                .filter(Objects::nonNull)
                .map(TargetTable::name)
                .collect(Collectors.toSet());
        session.catalogue().tablesStartingWith(editor.sparePrefix()).stream()
                .filter(name ->
                        shadows.stream().noneMatch(shadow -> shadow.table().equals(name.table())))
                .forEach(editor::drop);
    }

    /** Leaves the entry with only such tables as take rows of this definition. */
    MirroredTable prepareForRows(Table table, boolean change) {
        MirroredTable entry = claim(table.name());
        boolean unknown = entry.shadow == null && (entry.dropped || (entry.live == null && !entry.frozen));
        if (unknown && (stale.takeCopyDue(table.name()) || !change)) {
            freeze(entry);
        } else if (unknown) {
            createAtFirstRow(entry, table);
        }
        TargetTable live = entry.current();
        if (entry.shadow != null && !entry.shadow.fits(table)) {
            freezeAndCopy(entry);
        } else if (live != null && !live.fits(table)) {
            entry.frozen = true;
            tables.changed(entry);
            if (entry.shadow == null) {
                stale.requestCopy(entry.source);
            }
        }
        if (change) {
            noteShadowChange(entry, table);
        }
        return entry;
    }

    MirroredTable claim(TableName source) {
        if (source.table().startsWith(editor.sparePrefix())) {
            throw new TailraceException(
                    "The mirror's own table " + source + " has come from the source, so the two are one"
                            + " server, or replicate. Exclude the mirror's databases, and set a target that differs from the source's.");
        }
        applier.idle();
        return tables.claim(source);
    }

    MirroredTable startCopy(Table table) {
        MirroredTable entry = claim(table.name());
        stale.takeCopyDue(table.name());
        begin(entry, table);
        entry.shadow = editor.createShadow(entry.name, table);
        return entry;
    }

    void endCopy(Table table) {
        MirroredTable entry = tables.find(table.name());
        if (entry != null && entry.shadow != null) {
            if (entry.shadow.fits(table)) {
                complete.put(entry, table);
            } else {
                freezeAndCopy(entry);
            }
        }
    }

    /** A new, empty table takes the name at the commit. Until then, rows go to it alone. */
    TargetTable create(Table table) {
        MirroredTable entry = startCopy(table);
        entry.frozen = true;
        complete.put(entry, table);
        return requireNonNull(entry.shadow);
    }

    /** A table of the mirror's own, which has lost its name, takes this one at the commit. */
    void takeOver(TargetTable moved, Table table) {
        MirroredTable entry = claim(table.name());
        begin(entry, table);
        editor.createSchemaOf(entry.name);
        entry.shadow = moved;
        entry.shadowChanged = true;
        entry.frozen = true;
        complete.put(entry, table);
    }

    void noteShadowChange(MirroredTable entry, Table table) {
        if (entry.shadow != null && !entry.shadowChanged) {
            editor.prepareForChanges(entry.shadow, table);
            entry.shadowChanged = true;
            tables.changed(entry);
        }
    }

    /** Readers keep the table as it is, until the copy that the engine is going to make. */
    void freeze(MirroredTable entry) {
        discardShadow(entry);
        entry.frozen = true;
    }

    /** The same, where the engine could not foresee it. */
    void freezeAndCopy(MirroredTable entry) {
        freeze(entry);
        stale.requestCopy(entry.source);
    }

    /** @param moved whether its live table has gone to another name */
    void vacate(MirroredTable entry, boolean moved) {
        discardShadow(entry);
        stale.takeCopyDue(entry.source);
        if (entry.live == null || moved) {
            tables.forget(entry);
        } else if (entry.live.ours() && !settings.keepsDropped()) {
            editor.drop(entry.name);
            tables.forget(entry);
        } else {
            entry.dropped = true;
        }
    }

    /** Comes just before a commit. */
    void publish() {
        complete.forEach(this::publish);
        complete.clear();
    }

    private void publish(MirroredTable entry, Table table) {
        TargetTable shadow = requireNonNull(entry.shadow);
        TargetTable live = entry.live;
        if (live != null && !live.ours()) {
            TargetTable fitting =
                    requireNonNull(ExistingTables.adopt(applier.idle(), settings.mapping(), entry.name, table, false));
            editor.replaceRowsOfUsers(live, fitting, shadow, table, entry.droppedColumns);
            entry.live = fitting;
        } else if (live != null && !entry.dropped) {
            entry.live = editor.replaceRows(live, shadow, table, entry.droppedColumns);
        } else {
            if (live != null) {
                editor.setAside(entry.name);
            }
            entry.live = editor.putInPlace(shadow, entry.shadowChanged, entry.name, table);
        }
        entry.shadow = null;
        entry.frozen = false;
        entry.dropped = false;
        entry.droppedColumns.clear();
        tables.changed(entry);
    }

    private void begin(MirroredTable entry, Table table) {
        discardShadow(entry);
        if (entry.live == null) {
            entry.live = ExistingTables.adopt(applier.idle(), settings.mapping(), entry.name, table, true);
            entry.frozen = true;
        }
    }

    /** With no copy to come, a table that the user has filled is taken as it is. */
    private void createAtFirstRow(MirroredTable entry, Table table) {
        TargetTable users = entry.live == null
                ? ExistingTables.adopt(applier.idle(), settings.mapping(), entry.name, table, false)
                : null;
        if (users == null) {
            create(table);
        } else {
            entry.live = users;
            editor.index(users, table);
            tables.changed(entry);
        }
    }

    private void discardShadow(MirroredTable entry) {
        if (entry.shadow != null) {
            editor.drop(entry.shadow.name());
        }
        entry.shadow = null;
        entry.shadowChanged = false;
        complete.remove(entry);
        tables.changed(entry);
    }

    private boolean hasChosenTypes(MirroredTable entry, TargetTable target) {
        return target.fields().stream()
                .allMatch(
                        field -> field.override().equals(settings.mapping().overrideOf(entry.source, field.source())));
    }
}
