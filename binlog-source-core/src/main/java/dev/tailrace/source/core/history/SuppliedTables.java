package dev.tailrace.source.core.history;

import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.dump.SchemaDump;
import dev.tailrace.schema.state.Schema;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The definitions in a sink's schema file, which stand in where nothing else can be proved. */
final class SuppliedTables {
    private final @Nullable Path file;
    private final Schema tables;

    SuppliedTables(@Nullable Path file, NameRules naming) {
        this.file = file;
        this.tables = file == null ? new Schema(naming) : SchemaDump.read(file, naming);
    }

    /** False if the file does not have the table. */
    boolean copy(TableName table, Schema schema) {
        if (!tables.has(table)) {
            return false;
        }
        LoggerFactory.getLogger(SuppliedTables.class).warn("event=definition_supplied table={} file={}", table, file);
        schema.put(table, tables.table(table));
        return true;
    }
}
