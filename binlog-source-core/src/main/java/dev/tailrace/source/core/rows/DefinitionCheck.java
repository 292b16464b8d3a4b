package dev.tailrace.source.core.rows;

import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import dev.tailrace.schema.definition.TableDefinition;
import dev.tailrace.schema.definition.TextTypes;
import dev.tailrace.source.core.value.StorageType;
import java.util.ArrayList;
import java.util.List;

/** Holds a definition against a table map. Any difference means that it cannot be trusted for the rest either. */
final class DefinitionCheck {
    private DefinitionCheck() {}

    /** One definition for each logged column, with what the map says in place of what was declared. */
    static List<ColumnDefinition> merge(LoggedTable logged, TableDefinition definition) {
        List<ColumnDefinition> merged = new ArrayList<>();
        for (ColumnDefinition declared : loggedColumns(logged, definition)) {
            LoggedColumn column = logged.columns().get(merged.size());
            // The column behind a functional index can be of any type, but MariaDB's hash is always a BIGINT.
            boolean hidden = declared.role() == Role.INTERNAL
                    && (!logged.server().mariaDb() || column.kind() == StorageType.LONGLONG);
            merged.add(hidden ? declared : merge(logged.name(), column, declared));
        }
        return merged;
    }

    /** Some releases of MySQL leave the columns behind functional indexes out of the log. */
    private static List<ColumnDefinition> loggedColumns(LoggedTable logged, TableDefinition definition) {
        int count = logged.columns().size();
        if (definition.columns().size() == count) {
            return definition.columns();
        }
        List<ColumnDefinition> withoutInternal = definition.columns().stream()
                .filter(column -> column.role() != Role.INTERNAL)
                .toList();
        if (logged.server().mariaDb() || withoutInternal.size() != count) {
            throw new DefinitionMismatchException(
                    logged.name(), "it has " + definition.columns().size() + " columns, but the log has " + count);
        }
        return withoutInternal;
    }

    private static ColumnDefinition merge(TableName table, LoggedColumn column, ColumnDefinition declared) {
        String name = column.name == null ? declared.name() : column.name;
        if (!name.equalsIgnoreCase(declared.name())) {
            throw new DefinitionMismatchException(
                    table, "it has column " + declared.name() + " where the log has " + name);
        }
        if (TextTypes.lacksCharset(declared.type()) && column.kind().isString()) {
            // The map may know what the table inherited from its database. If not, the column's values are ambiguous.
            DataType logged = column.charset == null ? declared.type() : column.type(declared.type());
            return new ColumnDefinition(name, logged, column.nullable, declared.role());
        }
        DataType type = column.type(declared.type());
        if (!describe(type).equals(describe(declared.type()))) {
            throw new DefinitionMismatchException(
                    table,
                    "its column " + name + " is " + describe(declared.type()) + ", but the log has " + describe(type));
        }
        return new ColumnDefinition(name, type, column.nullable, declared.role());
    }

    /** The parts of a type that decide how its values are stored. */
    private static String describe(DataType type) {
        return type.name()
                + switch (type.name()) {
                    case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT -> type.unsigned() ? " UNSIGNED" : "";
                    case DECIMAL -> "(" + type.length() + "," + type.scale() + ")";
                    case BIT, BINARY, VARBINARY -> "(" + type.length() + ")";
                    case TIME, DATETIME, TIMESTAMP -> "(" + type.scale() + ")";
                    case CHAR, VARCHAR -> "(" + type.length() + ") in " + type.charset();
                    case TINYTEXT, TEXT, MEDIUMTEXT, LONGTEXT -> " in " + type.charset();
                    default -> "";
                };
    }
}
