package dev.tailrace.sink.tarantool.replay;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.sink.tarantool.mapping.Mapping;
import dev.tailrace.sink.tarantool.mapping.Mappings;
import java.util.List;
import java.util.Set;

/**
 * What a statement means for the spaces, which hold rows but no definitions, and know tables and columns only by name.
 *
 * @param created the tables that it made
 * @param emptied those that it left without rows
 * @param stale those that must be copied again
 */
public record StatementEffects(List<TableName> created, List<TableName> emptied, List<TableName> stale) {
    private static final List<TableName> NONE = List.of();

    public static StatementEffects of(StatementChange event, Mappings mappings) {
        SchemaChange change = event.schemaChange();
        if (change == null) {
            // Its triggers and functions can have written to any table.
            return new StatementEffects(NONE, NONE, mappings.tables());
        }
        String database = event.database();
        String table = event.table();
        if (database != null && table != null) {
            TableName name = new TableName(database, table);
            return mappings.admits(name)
                    ? ofTable(name, change, mappings.of(name))
                    : new StatementEffects(NONE, NONE, NONE);
        }
        return new StatementEffects(
                NONE,
                database != null && change.rowEffects().contains(RowEffect.EMPTIED)
                        ? mappings.tablesIn(database)
                        : NONE,
                change.rowEffects().contains(RowEffect.UNKNOWN) ? mappings.tables() : NONE);
    }

    private static StatementEffects ofTable(TableName name, SchemaChange change, Mapping mapping) {
        Set<RowEffect> effects = change.rowEffects();
        boolean renamed = change.kind() == SchemaChange.Kind.RENAME_TABLE;
        boolean renamedAway = renamed && !name.equals(change.newName());
        boolean emptied = renamedAway || effects.contains(RowEffect.EMPTIED);
        boolean created = change.kind() == SchemaChange.Kind.CREATE_TABLE && change.oldName() == null;
        boolean stale = effects.contains(RowEffect.UNKNOWN)
                || effects.contains(RowEffect.ROWS_ADDED_OR_REMOVED)
                || (!emptied && !created && (renamed || altersMappedColumn(change, mapping)));
        List<TableName> it = List.of(name);
        return new StatementEffects(created ? it : NONE, emptied ? it : NONE, stale ? it : NONE);
    }

    private static boolean altersMappedColumn(SchemaChange change, Mapping mapping) {
        Table before = change.before();
        Table after = change.after();
        if (before == null || after == null || change.kind() != SchemaChange.Kind.ALTER_TABLE) {
            return change.changesRows();
        }
        if (mapping.mayLoseUniqueness(before, after)) {
            // From now on each row must claim its key, and so must those that are there.
            return true;
        }
        // A column that is gone has no values to copy. The table's next row stops the sink, unless it is back by then.
        return mapping.columns().stream()
                .flatMap(name -> after.column(name).stream())
                .anyMatch(column -> alters(change, before, after, column));
    }

    private static boolean alters(SchemaChange change, Table before, Table after, Column column) {
        Column old = before.column(column.name()).orElse(null);
        if (old == null || !old.name().equals(change.keptColumns().get(column.name()))) {
            return true;
        }
        if (!change.rowEffects().contains(RowEffect.VALUES_CHANGED)) {
            return false;
        }
        ValueSource source = after.details().column(column.name()).source();
        TypeName type = column.type().name();
        return !old.type().equals(column.type())
                || old.nullable() != column.nullable()
                || source != before.details().column(old.name()).source()
                || source == ValueSource.UNKNOWN
                || source.isGenerated()
                // Their types do not show the decimals to which the server may round them.
                || type == TypeName.FLOAT
                || type == TypeName.DOUBLE;
    }
}
