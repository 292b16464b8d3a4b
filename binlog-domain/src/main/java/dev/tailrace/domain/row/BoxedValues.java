package dev.tailrace.domain.row;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the objects that {@link Row#toMap} promises. */
final class BoxedValues extends SpellingVisitor {
    private final Map<String, @Nullable Object> values;

    BoxedValues(int columns) {
        values = new LinkedHashMap<>(columns * 4 / 3 + 1);
    }

    Map<String, @Nullable Object> byName() {
        return values;
    }

    @Override
    public void visitNull(Column column) {
        values.put(column.name(), null);
    }

    @Override
    public void visitLong(Column column, long value) {
        DataType type = column.type();
        boolean mayOverflow = (type.name() == TypeName.BIGINT && type.unsigned())
                || (type.name() == TypeName.BIT && type.length() == Long.SIZE);
        values.put(column.name(), mayOverflow ? BigInteger.valueOf(value) : Long.valueOf(value));
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        values.put(column.name(), new BigInteger(Long.toUnsignedString(bits)));
    }

    @Override
    public void visitFloat(Column column, float value) {
        values.put(column.name(), value);
    }

    @Override
    public void visitDouble(Column column, double value) {
        values.put(column.name(), value);
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        values.put(column.name(), BigDecimal.valueOf(unscaled, column.type().scale()));
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        values.put(column.name(), new BigDecimal(new String(ascii, offset, length, US_ASCII)));
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        values.put(column.name(), Utf8.decode(utf8, offset, length));
    }

    @Override
    public void visitSet(Column column, long members) {
        List<String> labels = new ArrayList<>();
        for (long rest = members; rest != 0; rest &= rest - 1) {
            labels.add(column.type().labels().get(Long.numberOfTrailingZeros(rest)));
        }
        values.put(column.name(), labels);
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        values.put(column.name(), Arrays.copyOfRange(bytes, offset, offset + length));
    }

    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        values.put(column.name(), new Geometry(srid, wkb, offset, length));
    }

    @Override
    public void visitVector(Column column, float[] vector) {
        values.put(column.name(), vector.clone());
    }
}
