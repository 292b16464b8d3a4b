package dev.tailrace.json.debezium;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.row.DefaultValues;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TypeName;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives a column's default as its {@link Shape} holds it, by converting it as a row's value would be. */
final class ColumnDefaults {
    private final Catcher catcher = new Catcher();
    private final ColumnValues values;
    private final TemporalValues temporals;

    ColumnDefaults(DebeziumOptions options) {
        values = new ColumnValues(catcher, options);
        temporals = new TemporalValues(catcher, options);
    }

    /** Null if it has none, if it is an expression or unknown, or if the field's type cannot hold it. */
    @Nullable
    Object of(Table table, Column column, ColumnDetails details) {
        catcher.caught = null;
        if (details.source() == ColumnDetails.ValueSource.CONSTANT && details.text() != null) {
            Consumer<ValueVisitor> constant = DefaultValues.of(column, details.text());
            if (constant != null) {
                constant.accept(values.forOneValueOf(table));
            }
        } else if (details.source() == ColumnDetails.ValueSource.CURRENT_TIMESTAMP && standsFor1970(column)) {
            temporals.putEpoch(0, column);
        }
        return catcher.caught;
    }

    /** Debezium's reading of CURRENT_TIMESTAMP, which a registry holds later schemas to. */
    private static boolean standsFor1970(Column column) {
        TypeName type = column.type().name();
        return type == TypeName.DATETIME || (type == TypeName.TIMESTAMP && !column.nullable());
    }

    /** Keeps the one value that it is given. No default is a struct or an array. */
    private static final class Catcher implements Target<Shape> {
        @Nullable
        Object caught;

        @Override
        public Shape prepare(Shape shape) {
            return shape;
        }

        @Override
        public void begin(Shape prepared) {}

        @Override
        public void open(int field) {}

        @Override
        public void close() {}

        @Override
        public void putNull(int field) {}

        @Override
        public void putBoolean(int field, boolean value) {
            caught = value;
        }

        @Override
        public void putInteger(int field, long value) {
            caught = value;
        }

        @Override
        public void putFloat(int field, float value) {
            caught = value;
        }

        @Override
        public void putDouble(int field, double value) {
            caught = value;
        }

        @Override
        public void putDecimal(int field, long unscaled, int scale) {
            caught = BigDecimal.valueOf(unscaled, scale);
        }

        @Override
        public void putWideDecimal(int field, byte[] ascii, int offset, int length) {
            caught = new BigDecimal(new String(ascii, offset, length, US_ASCII));
        }

        @Override
        public void putText(int field, String text) {
            caught = text;
        }

        @Override
        public void putBytes(int field, byte[] bytes, int offset, int length) {
            caught = ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length));
        }

        @Override
        public boolean putOutlier(int field, @Nullable Object value) {
            return true;
        }
    }
}
