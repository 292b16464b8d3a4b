package dev.tailrace.domain.row;

import dev.tailrace.domain.table.Column;
import org.jspecify.annotations.Nullable;

/** One column's value as {@link Row#toMap} gives it, and whether the image holds the column at all. */
final class BoxedValue extends BoxingVisitor {
    boolean present;

    @Nullable
    Object boxed;

    static BoxedValue of(Row row, Column column) {
        BoxedValue value = new BoxedValue();
        row.accept(column, value);
        return value;
    }

    @Override
    void take(Column column, @Nullable Object value) {
        present = true;
        boxed = value;
    }
}
