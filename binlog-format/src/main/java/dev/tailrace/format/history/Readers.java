package dev.tailrace.format.history;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.format.rows.DefinitionMismatchException;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.state.Schema;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds a schema against the table maps of one log. Tenants and shards make thousands of tables that differ only in
 * name, so those share a reader's parts. The weak keys let go of what was prepared for tables that have changed or gone.
 */
public final class Readers {
    private final Map<@Nullable DeclaredTable, Map<TableMap.Columns, TableReader>> prepared = new WeakHashMap<>();

    /** Unless the map describes itself, the table is untyped. */
    public TableReader fromMapAlone(TableMap map) {
        return shared(map, null);
    }

    /** For a map that describes itself. The schema adds the details, if its table has the same columns. */
    public TableReader fromMapWithDetails(Schema schema, TableMap map) {
        TableReader reader = fromMapAlone(map);
        DeclaredTable table = schema.table(map.name()).definition();
        if (table == null) {
            return reader;
        }
        List<Column> columns = reader.table().columns();
        List<ColumnDetails> details = table.details().columns();
        boolean same = columns.size() == details.size();
        for (int i = 0; same && i < columns.size(); i++) {
            same = columns.get(i).name().equals(details.get(i).name());
        }
        return same ? reader.withDetails(table.details()::of) : reader;
    }

    /** Null if the schema has no definition, or one that the map contradicts, which is then marked unknown. */
    public @Nullable TableReader from(Schema schema, TableMap map) {
        DeclaredTable table = schema.table(map.name()).definition();
        if (table == null) {
            return null;
        }
        try {
            return shared(map, table);
        } catch (DefinitionMismatchException e) {
            schema.markUnknown(map.name(), "its definition does not match the log (" + e.difference() + ")");
            return null;
        }
    }

    /** Null if the map contradicts the definition. */
    public static @Nullable TableReader fitting(TableMap map, DeclaredTable table) {
        try {
            return prepare(map, table);
        } catch (DefinitionMismatchException e) {
            return null;
        }
    }

    private TableReader shared(TableMap map, @Nullable DeclaredTable table) {
        return prepared.computeIfAbsent(table, any -> new WeakHashMap<>(2))
                .computeIfAbsent(map.columns(), any -> prepare(map, table))
                .named(map.name());
    }

    private static TableReader prepare(TableMap map, @Nullable DeclaredTable table) {
        return table == null
                ? TableReader.of(map)
                : TableReader.of(map, table.logged(map.name(), map.width(), map.server()))
                        .withDetails(table.details()::of);
    }
}
