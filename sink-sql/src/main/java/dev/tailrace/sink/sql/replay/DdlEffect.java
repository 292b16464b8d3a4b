package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.Keys;
import dev.tailrace.sink.sql.destination.Mapping;
import dev.tailrace.sql.DefaultRow;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a mirror does about one event of a statement. It follows from the event and the settings alone. */
enum DdlEffect {
    NONE,
    /** An empty table takes the name. */
    CREATE,
    /** The table is dropped, or renamed away. */
    VACATE,
    EMPTY,
    /** The same edits of its columns leave the mirror's table equal. */
    ALTER,
    /** Another table takes the name, unchanged. */
    MOVE,
    COPY,
    DROP_DATABASE,
    /** It may have changed any table. */
    COPY_ALL;

    static DdlEffect of(StatementChange event, Mapping mapping) {
        SchemaChange change = event.schemaChange();
        TableName name = tableOf(event);
        if (change == null) {
            return COPY_ALL;
        } else if (name == null) {
            return change.rowEffects().contains(RowEffect.EMPTIED)
                    ? DROP_DATABASE
                    : change.changesRows() ? COPY_ALL : NONE;
        } else if (change.kind() == SchemaChange.Kind.TRUNCATE_TABLE) {
            return EMPTY;
        } else if (!name.equals(change.newName())) {
            return change.oldName() == null && change.kind() != SchemaChange.Kind.DROP_TABLE ? NONE : VACATE;
        } else if (change.kind() == SchemaChange.Kind.OTHER && !change.changesRows()) {
            return NONE;
        }
        return ofTable(change, mapping);
    }

    static @Nullable TableName tableOf(StatementChange event) {
        String database = event.database();
        String table = event.table();
        return database == null || table == null ? null : new TableName(database, table);
    }

    private static DdlEffect ofTable(SchemaChange change, Mapping mapping) {
        Table before = change.before();
        Table after = change.after();
        if (after != null
                && change.oldName() == null
                && Set.of(RowEffect.EMPTIED).containsAll(change.rowEffects())) {
            return CREATE;
        } else if (before == null
                || after == null
                || !Set.of(RowEffect.COLUMN_FILLED).containsAll(change.rowEffects())
                || !keepsKey(change, before, after)
                || !provesColumns(change, before, after, mapping)) {
            return COPY;
        } else if (before.name().equals(after.name())) {
            return ALTER;
        }
        boolean unchanged = before.columns().equals(after.columns())
                && after.columns().stream()
                        .allMatch(column ->
                                column.name().equals(change.keptColumns().get(column.name())));
        return unchanged ? MOVE : COPY;
    }

    private static boolean keepsKey(SchemaChange change, Table before, Table after) {
        return before.primaryKey().stream()
                        .map(Column::name)
                        .toList()
                        .equals(after.primaryKey().stream()
                                .map(column -> change.keptColumns().get(column.name()))
                                .toList())
                && Keys.prefixesOf(before).equals(Keys.prefixesOf(after));
    }

    /** Whether each column either keeps its values, or is new and has a known one. */
    private static boolean provesColumns(SchemaChange change, Table before, Table after, Mapping mapping) {
        DefaultRow defaults = change.changesRows() ? new DefaultRow(after) : null;
        return after.columns().stream().allMatch(column -> {
            String old = change.keptColumns().get(column.name());
            return old == null
                    ? defaults == null || defaults.knows(column)
                    : before.indexOf(old) >= 0
                            && mapping.overrideOf(before.name(), old)
                                    .equals(mapping.overrideOf(after.name(), column.name()));
        });
    }
}
