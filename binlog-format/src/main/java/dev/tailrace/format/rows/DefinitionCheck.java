package dev.tailrace.format.rows;

import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.format.value.StorageType;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import dev.tailrace.schema.definition.TableDefinition;
import dev.tailrace.schema.definition.TextTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a definition against a table map. Any difference means that it cannot be trusted for the rest either. */
final class DefinitionCheck {
    private static final ColumnDefinition ROW_ID =
            new ColumnDefinition("!hidden!row id", DataType.of(TypeName.BIGINT), false, Role.INTERNAL);

    private DefinitionCheck() {}

    /** One definition for each logged column, with what the map says in place of what was declared. */
    static List<ColumnDefinition> merge(LoggedTable logged, TableDefinition definition) {
        List<ColumnDefinition> merged = new ArrayList<>();
        for (ColumnDefinition declared : loggedColumns(logged, definition)) {
            LoggedColumn column = logged.columns().get(merged.size());

            boolean hidden = declared.role() == Role.INTERNAL
                    && (logged.server().has(Trait.FUNCTIONAL_KEYS) || column.kind() == StorageType.LONGLONG);
            merged.add(hidden ? declared : merge(logged, column, declared));
        }
        return merged;
    }

    /** Some releases of MySQL leave the columns behind functional indexes out of the log. */
    private static List<ColumnDefinition> loggedColumns(LoggedTable logged, TableDefinition definition) {
        int count = logged.columns().size();
        if (definition.columns().size() == count) {
            return definition.columns();
        }
        if (definition.columns().size() == count - 1
                && definition.primaryKey().isEmpty()
                && logged.endsInHiddenRowId()) {
            return Stream.concat(definition.columns().stream(), Stream.of(ROW_ID))
                    .toList();
        }
        List<ColumnDefinition> withoutInternal = definition.columns().stream()
                .filter(column -> column.role() != Role.INTERNAL)
                .toList();
        if (!logged.server().has(Trait.FUNCTIONAL_KEYS) || withoutInternal.size() != count) {
            throw new DefinitionMismatchException(
                    logged.name(), "it has " + definition.columns().size() + " columns, but the log has " + count);
        }
        return withoutInternal;
    }

    private static ColumnDefinition merge(LoggedTable map, LoggedColumn column, ColumnDefinition declared) {
        TableName table = map.name();
        String name = column.name == null ? declared.name() : column.name;
        if (!map.names().sameColumn(name, declared.name())) {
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
            DataType wide = map.server().has(Trait.UTF8_MAY_BE_UTF8MB4) ? asUtf8mb4(column, declared.type()) : null;
            if (wide != null) {
                return new ColumnDefinition(name, wide, column.nullable, declared.role());
            }
            throw new DefinitionMismatchException(
                    table,
                    "its column " + name + " is " + describe(declared.type()) + ", but the log has " + describe(type));
        }
        return new ColumnDefinition(name, type, column.nullable, declared.role());
    }

    /**
     * The column's type if the map fits utf8mb4 where utf8mb3 was declared, or else null. Which of them MariaDB means by
     * {@code utf8} depends on {@code old_mode}, which it does not log. Both are decoded alike.
     */
    private static @Nullable DataType asUtf8mb4(LoggedColumn column, DataType declared) {
        if (!declared.charset().equals("utf8mb3")) {
            return null;
        }
        DataType wide = new DataType(declared.name(), declared.length(), 0, false, "utf8mb4", declared.labels());
        DataType logged = column.type(wide);
        // A TEXT(n) may need the next size for as many characters.
        boolean resized = logged.charset().equals(wide.charset()) && TextTypes.isNextSize(logged.name(), wide.name());
        return resized || describe(logged).equals(describe(wide)) ? logged : null;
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
