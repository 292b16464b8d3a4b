package dev.tailrace.domain.row;

import dev.tailrace.domain.table.Column;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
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

    static Value value(Row row, Column column) {
        Value value = new Value();
        row.accept(column, value);
        return value;
    }

    static final class Value extends BoxingVisitor {
        boolean present;

        @Nullable
        Object boxed;

        @Override
        void take(Column column, @Nullable Object value) {
            present = true;
            boxed = value;
        }
    }
}
