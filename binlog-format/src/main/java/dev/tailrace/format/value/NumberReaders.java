package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;

/** Integers, floating point, DECIMAL, BIT and YEAR. */
final class NumberReaders {

    private NumberReaders() {}

    static final class Signed extends ValueReader {

        Signed(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            visitor.visitLong(column, Numbers.signExtend(LittleEndian.unsigned(bytes, at, length), length));
        }
    }

    static final class Unsigned extends ValueReader {

        Unsigned(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            visitUnsigned(visitor, column, LittleEndian.unsigned(bytes, at, length));
        }
    }

    static final class UnknownSign extends ValueReader {

        UnknownSign(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            long bits = LittleEndian.unsigned(bytes, at, length);
            long signed = Numbers.signExtend(bits, length);
            if (signed >= 0) {
                visitor.visitLong(column, signed);
            } else {
                visitor.visitAmbiguousInteger(column, signed, bits);
            }
        }
    }

    static final class Bit extends ValueReader {

        Bit(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            visitUnsigned(visitor, column, Numbers.bigEndian(bytes, at, length));
        }
    }

    static final class Year extends ValueReader {

        Year(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            visitor.visitLong(column, bytes[at] == 0 ? 0 : 1900 + (bytes[at] & 0xFF));
        }
    }

    static final class Float32 extends ValueReader {

        Float32(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            visitor.visitFloat(column, Float.intBitsToFloat(LittleEndian.int32(bytes, at)));
        }
    }

    static final class Float64 extends ValueReader {

        Float64(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            visitor.visitDouble(column, Double.longBitsToDouble(LittleEndian.int64(bytes, at)));
        }
    }

    static final class Decimal extends ValueReader {
        private final BinaryDecimal format;

        Decimal(Column column) {
            super(column);
            format = new BinaryDecimal(column.type().length(), column.type().scale());
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            long unscaled = format.unscaled(bytes, at);
            if (unscaled == BinaryDecimal.TOO_WIDE) {
                byte[] text = format.spell(bytes, at);
                visitor.visitWideDecimal(column, text, 0, text.length);
            } else {
                visitor.visitDecimal(column, unscaled);
            }
        }
    }

    private static void visitUnsigned(ValueVisitor visitor, Column column, long bits) {
        if (bits >= 0) {
            visitor.visitLong(column, bits);
        } else {
            visitor.visitUnsignedLong(column, bits);
        }
    }
}
