package dev.tailrace.format.rows;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.format.value.Storage;
import dev.tailrace.format.value.ValueReader;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import dev.tailrace.schema.definition.TableDefinition;
import dev.tailrace.schema.definition.TextTypes;
import java.util.ArrayList;
import java.util.List;

/** A table as sinks see it and as its rows are laid out, worked out from its map and its definition. */
record TableShape(Table table, List<Slot> slots, Dialect writer) {
    private static final DataType UNDECLARED = DataType.of(TypeName.BLOB);

    /** From the map alone. Unless it says everything, the table is untyped. */
    static TableShape of(LoggedTable logged) {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (LoggedColumn column : logged.columns()) {
            String name = column.name != null ? column.name : "@" + (columns.size() + 1);
            if (logged.hidesFraction(column)) {
                throw new DecodeException(logged.name() + ": column " + name
                        + " has MariaDB's old temporal format, whose width the log omits."
                        + " Its rows can be read only with the table's definition.");
            }
            columns.add(new ColumnDefinition(name, column.type(UNDECLARED), column.nullable, Role.DATA));
        }
        return build(logged, columns, List.of(), logged.isComplete());
    }

    static TableShape of(LoggedTable logged, TableDefinition definition) {
        return build(logged, DefinitionCheck.merge(logged, definition), definition.primaryKey(), true);
    }

    private static TableShape build(
            LoggedTable logged, List<ColumnDefinition> definitions, List<String> declaredKey, boolean typed) {
        List<Column> columns = new ArrayList<>();
        List<Slot> slots = new ArrayList<>();
        boolean whole = typed;
        for (ColumnDefinition definition : definitions) {
            LoggedColumn source = logged.columns().get(slots.size());
            Storage storage = source.kind().isOldTemporal()
                    ? new Storage(source.kind(), 0, definition.type().scale())
                    : source.storage;
            ValueReader reader = null;
            if (definition.role() == Role.DATA) {
                Column column = new Column(columns.size(), definition.name(), definition.type(), definition.nullable());
                columns.add(column);
                boolean undecided = source.kind().isString() && TextTypes.lacksCharset(definition.type());
                whole &= !undecided;
                reader = undecided || (!typed && source.isAmbiguous())
                        ? ValueReader.ambiguous(column, storage)
                        : ValueReader.of(column, storage, logged.server());
            }
            slots.add(new Slot(slots.size(), definition.name(), storage, definition.role(), reader));
        }
        List<String> key = new ArrayList<>();
        for (LoggedColumn part : logged.primaryKey()) {
            key.add(slots.get(logged.columns().indexOf(part)).name());
        }
        Table table = new Table(
                logged.name(), columns, visible(key.isEmpty() ? declaredKey : key, columns, logged.names()), whole);
        return new TableShape(
                logged.server().has(Trait.OMITS_GENERATED_COLUMNS) ? table.omittingGeneratedColumns() : table,
                slots,
                logged.server());
    }

    /** A versioned table's key ends in a period column, which sinks do not see. */
    private static List<Column> visible(List<String> key, List<Column> columns, NameRules names) {
        List<Column> found = new ArrayList<>();
        for (String name : key) {
            for (Column column : columns) {
                if (names.sameColumn(column.name(), name)) {
                    found.add(column);
                }
            }
        }
        return found;
    }
}
