package dev.tailrace.engine.rules;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.tailrace.domain.row.SpellingVisitor;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.text.Subnormals;
import java.math.BigDecimal;
import java.util.StringJoiner;

/** Passes on the hash of each value's text, which is as events spell it. Binary data is hashed as it is. */
final class Hasher extends SpellingVisitor {
    private final HashKey key;
    private final Column hashed;
    private final ValueVisitor next;

    Hasher(HashKey key, Column hashed, ValueVisitor next) {
        this.key = key;
        this.hashed = hashed;
        this.next = next;
    }

    @Override
    public void visitNull(Column column) {
        next.visitNull(hashed);
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        next.visitText(hashed, key.hash(utf8, offset, length).getBytes(US_ASCII), 0, HashKey.DIGITS);
    }

    @Override
    public void visitLong(Column column, long value) {
        hash(column, Long.toString(value));
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        hash(column, Long.toUnsignedString(bits));
    }

    @Override
    public void visitFloat(Column column, float value) {
        hash(column, spell(value));
    }

    @Override
    public void visitDouble(Column column, double value) {
        hash(column, Subnormals.include(value) ? Subnormals.spell(value) : NumberOutput.toString(value, true));
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        hash(column, BigDecimal.valueOf(unscaled, column.type().scale()).toPlainString());
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        visitText(column, ascii, offset, length);
    }

    @Override
    public void visitSet(Column column, long members) {
        StringJoiner labels = new StringJoiner(",");
        for (long rest = members; rest != 0; rest &= rest - 1) {
            labels.add(column.type().labels().get(Long.numberOfTrailingZeros(rest)));
        }
        hash(column, labels.toString());
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        visitText(column, bytes, offset, length);
    }

    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        visitText(column, wkb, offset, length);
    }

    @Override
    public void visitVector(Column column, float[] values) {
        StringJoiner numbers = new StringJoiner(",", "[", "]");
        for (float value : values) {
            numbers.add(spell(value));
        }
        hash(column, numbers.toString());
    }

    /** The JDK's own spelling differs between its versions, and the hash would with it. */
    private static String spell(float value) {
        return Subnormals.include(value) ? Subnormals.spell(value) : NumberOutput.toString(value, true);
    }

    private void hash(Column column, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        visitText(column, utf8, 0, utf8.length);
    }
}
