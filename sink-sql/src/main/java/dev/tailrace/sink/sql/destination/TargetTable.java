package dev.tailrace.sink.sql.destination;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.util.List;

/**
 * A table in the target, as far as the mirror writes to it. It may have more columns.
 *
 * @param id unique, and kept through renames
 * @param fields in the order of the source's columns
 * @param key the places in {@code fields} of its primary key; empty if it has none
 * @param ours whether the mirror created it, and so may drop it
 */
public record TargetTable(TargetName name, String id, List<Field> fields, List<Integer> key, boolean ours) {
    public static List<Integer> keyOf(Table table) {
        return table.primaryKey().stream().map(Column::index).toList();
    }

    /** Whether it was made for rows of this definition. */
    public boolean fits(Table table) {
        return fields.size() == table.columns().size()
                && key.equals(keyOf(table))
                && table.columns().stream()
                        .allMatch(column -> field(column).source().equals(column.name())
                                && field(column).sourceType().equals(Field.signatureOf(column.type())));
    }

    public Field field(Column column) {
        return fields.get(column.index());
    }

    public List<Field> fields(List<Column> columns) {
        return columns.stream().map(this::field).toList();
    }

    public List<Field> keyFields() {
        return key.stream().map(fields::get).toList();
    }

    public List<String> keyNames() {
        return keyFields().stream().map(Field::name).toList();
    }

    public TargetTable named(TargetName other) {
        return new TargetTable(other, id, fields, key, ours);
    }

    public TargetTable with(List<Field> otherFields, List<Integer> otherKey) {
        return new TargetTable(name, id, otherFields, otherKey, ours);
    }
}
