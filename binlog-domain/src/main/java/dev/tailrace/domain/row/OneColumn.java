package dev.tailrace.domain.row;

import dev.tailrace.domain.table.Column;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks one column out of a row that can only push them all. Brief and slow: rows that come in bulk have their own way. */
final class OneColumn {
    private OneColumn() {}

    /** Every method of a visitor takes the column first. */
    static ValueVisitor visitor(Column wanted, ValueVisitor visitor) {
        return (ValueVisitor) Proxy.newProxyInstance(
                ValueVisitor.class.getClassLoader(),
                new Class<?>[] {ValueVisitor.class},
                (proxy, method, arguments) -> {
                    try {
                        return ((Column) arguments[0]).name().equals(wanted.name())
                                ? method.invoke(visitor, arguments)
                                : null;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    /** Empty if the image lacks the column. */
    static Map<String, @Nullable Object> value(Row row, Column column) {
        BoxedValues values = new BoxedValues(1);
        row.accept(column, values);
        return values.byName();
    }
}
