package dev.tailrace.source.core.history;

import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.source.core.rows.DefinitionMismatchException;
import dev.tailrace.source.core.rows.TableMap;
import dev.tailrace.source.core.rows.TableReader;
import org.jspecify.annotations.Nullable;

/** Holds a schema against the table maps of the log. */
final class Readers {
    private Readers() {}

    /** Null if the schema has no definition, or one that the map contradicts, which is then put in doubt. */
    static @Nullable TableReader from(Schema schema, TableMap map) {
        DeclaredTable table = schema.table(map.name()).definition();
        if (table == null) {
            return null;
        }
        try {
            return TableReader.of(
                    map, table.logged(map.name(), map.width(), map.server().mariaDb()));
        } catch (DefinitionMismatchException e) {
            schema.doubt(map.name(), "its definition does not match the log (" + e.difference() + ")");
            return null;
        }
    }
}
