package dev.tailrace.schema.definition;

import dev.tailrace.domain.table.TableName;
import java.util.List;

/**
 * A table at one position in the log.
 *
 * @param columns in the order of a logged row
 * @param primaryKey column names
 */
public record TableDefinition(TableName name, List<ColumnDefinition> columns, List<String> primaryKey) {
    public TableDefinition {
        columns = List.copyOf(columns);
        primaryKey = List.copyOf(primaryKey);
    }
}
