package dev.tailrace.domain.row;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns each value into the object that {@link Row#toMap} promises. */
abstract class BoxingVisitor extends SpellingVisitor {
    abstract void take(Column column, @Nullable Object value);

    @Override
    public void visitNull(Column column) {
        take(column, null);
    }

    @Override
    public void visitLong(Column column, long value) {
        DataType type = column.type();
        boolean mayOverflow = (type.name() == TypeName.BIGINT && type.unsigned())
                || (type.name() == TypeName.BIT && type.length() == Long.SIZE);
        take(column, mayOverflow ? BigInteger.valueOf(value) : Long.valueOf(value));
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        take(column, new BigInteger(Long.toUnsignedString(bits)));
    }

    @Override
    public void visitFloat(Column column, float value) {
        take(column, value);
    }

    @Override
    public void visitDouble(Column column, double value) {
        take(column, value);
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        take(column, BigDecimal.valueOf(unscaled, column.type().scale()));
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        take(column, new BigDecimal(new String(ascii, offset, length, US_ASCII)));
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        take(column, Utf8.decode(utf8, offset, length));
    }

    @Override
    public void visitSet(Column column, long members) {
        take(column, column.type().labelsOf(members));
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        take(column, Arrays.copyOfRange(bytes, offset, offset + length));
    }

    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        take(column, new Geometry(srid, wkb, offset, length));
    }

    @Override
    public void visitVector(Column column, float[] vector) {
        take(column, vector.clone());
    }
}
