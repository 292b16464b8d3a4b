package dev.tailrace.domain.row;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One image of a row. Immutable, and safe to keep and to share between threads. */
public interface Row {
    Table table();

    /**
     * Pushes each value to the visitor, in column order, without boxing. A column that the image lacks is passed over.
     *
     * @throws DecodeException if a value cannot be decoded with certainty
     */
    void accept(ValueVisitor visitor);

    /** Pushes the value of one of the table's columns, unless the image lacks it. */
    default void accept(Column column, ValueVisitor visitor) {
        accept(new ColumnFilter(column, visitor));
    }

    /** Whether the image holds the column. Under {@code binlog_row_image = MINIMAL} or {@code NOBLOB} it may not. */
    default boolean has(Column column) {
        return BoxedValue.of(this, column).present;
    }

    /** Whether the image holds every column. */
    default boolean isWhole() {
        return table().columns().stream().allMatch(this::has);
    }

    /** Whether this image and a later one both hold the column, with different values. */
    default boolean differs(Column column, Row later) {
        return has(column)
                && later.has(column)
                && !Objects.deepEquals(BoxedValue.of(this, column).boxed, BoxedValue.of(later, column).boxed);
    }

    /** Pushes this image's value of each column that {@link #differs} in a later one. */
    default void acceptChanged(Row later, ValueVisitor visitor) {
        for (Column column : table().columns()) {
            if (differs(column, later)) {
                accept(column, visitor);
            }
        }
    }

    /** This image, with the columns that it lacks taken from an earlier one, which may lack them too. */
    default Row over(Row earlier) {
        List<Column> columns = table().columns();
        for (int i = 0; i < columns.size(); i++) {
            if (!has(columns.get(i)) && earlier.has(columns.get(i))) {
                return new Overlay(this, earlier);
            }
        }
        return this;
    }

    /**
     * An unmodifiable map of the values by column name, in column order. SQL NULL is a null value, and a column that the
     * image lacks has no key. Each kind of column always gives the same class:
     *
     * <ul>
     *   <li>BIGINT UNSIGNED and BIT(64): {@code BigInteger}; other integers, other BITs and YEAR: {@code Long}
     *   <li>FLOAT: {@code Float}; DOUBLE: {@code Double}; DECIMAL: {@code BigDecimal} at the declared scale
     *   <li>DATE, DATETIME, TIMESTAMP and TIME: {@code String}, as {@link Temporals} spells it, because a server
     *       stores dates that {@code java.time} cannot hold
     *   <li>text, ENUM, UUID, INET4, INET6 and JSON: {@code String}; SET: {@code List<String>}
     *   <li>binary and BLOB: {@code byte[]}; geometry: {@link Geometry}; VECTOR: {@code float[]}
     * </ul>
     *
     * @throws DecodeException if a value cannot be decoded with certainty, or is ambiguous
     */
    default Map<String, @Nullable Object> toMap() {
        return new RowMap(this);
    }

    /**
     * One value of {@link #toMap}, found whatever the name's case; null is SQL NULL.
     *
     * @throws NoSuchElementException if the table has no such column, or this image lacks it
     */
    default @Nullable Object get(String columnName) {
        Column column = table().column(columnName)
                .orElseThrow(() -> new NoSuchElementException(
                        table().name() + " has no column " + columnName + ". Its columns are "
                                + table().columns().stream().map(Column::name).toList() + "."));
        BoxedValue value = BoxedValue.of(this, column);
        if (!value.present) {
            throw new NoSuchElementException("This image of a row of " + table().name() + " lacks " + column.name()
                    + ". The server logs every column only under binlog_row_image = FULL.");
        }
        return value.boxed;
    }
}
