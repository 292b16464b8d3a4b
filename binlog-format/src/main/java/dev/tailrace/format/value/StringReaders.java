package dev.tailrace.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.StoredValueVisitor;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.format.charset.Transcoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Text, binary data, and the types that are stored as one or the other. */
final class StringReaders {
    private static final String STALE =
            " Either the event is damaged or the table's definition is not the one it was written under.";

    private StringReaders() {}

    static final class Utf8Text extends ValueReader {

        Utf8Text(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            visitor.visitText(column, bytes, at, length);
        }
    }

    static final class ConvertedText extends ValueReader {
        private final Transcoder transcoder;

        ConvertedText(Column column, Transcoder transcoder) {
            super(column);
            this.transcoder = transcoder;
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            if (transcoder.isSameInUtf8(bytes, at, length)) {
                visitor.visitText(column, bytes, at, length);
            } else if (visitor instanceof StoredValueVisitor exact) {
                exact.visitStoredText(column, bytes, at, length);
            } else {
                byte[] utf8 = transcoder.newBuffer(bytes, at, length);
                visitor.visitText(column, utf8, 0, transcoder.toUtf8(bytes, at, length, utf8));
            }
        }
    }

    /** Plain ASCII passes as text, which keeps its bytes whatever the column was. */
    static final class UnknownCharset extends ValueReader {

        UnknownCharset(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            for (int i = at; i < at + length; i++) {
                if (bytes[i] < ' ' && bytes[i] != '\t' && bytes[i] != '\n' && bytes[i] != '\r') {
                    visitor.visitAmbiguousText(column, bytes, at, length);
                    return;
                }
            }
            visitor.visitText(column, bytes, at, length);
        }
    }

    static final class Bytes extends ValueReader {

        Bytes(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            visitor.visitBytes(column, bytes, at, length);
        }
    }

    static final class PaddedBytes extends ValueReader {

        PaddedBytes(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            int width = column.type().length();
            if (length == width) {
                visitor.visitBytes(column, bytes, at, length);
            } else {
                visitor.visitBytes(column, pad(bytes, at, length, width), 0, width);
            }
        }
    }

    static final class EnumLabel extends ValueReader {
        private final byte[][] labels;

        EnumLabel(Column column) {
            super(column);
            List<String> declared = column.type().labels();
            labels = new byte[declared.size() + 1][];
            // 0 is what a lenient server stores for a value that is no label.
            labels[0] = new byte[0];
            for (int i = 0; i < declared.size(); i++) {
                labels[i + 1] = declared.get(i).getBytes(UTF_8);
            }
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            int index = (int) LittleEndian.unsigned(bytes, at, length);
            if (index >= labels.length) {
                throw new DecodeException(
                        "The row holds label " + index + " of an ENUM that has " + (labels.length - 1) + "." + STALE);
            }
            if (index == 0 && visitor instanceof StoredValueVisitor exact) {
                exact.visitEnumError(column);
            } else {
                visitor.visitText(column, labels[index], 0, labels[index].length);
            }
        }
    }

    static final class SetMembers extends ValueReader {

        SetMembers(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            long members = LittleEndian.unsigned(bytes, at, length);
            int highest = Long.SIZE - Long.numberOfLeadingZeros(members);
            int count = column.type().labels().size();
            if (highest > count) {
                throw new DecodeException(
                        "The row holds member " + highest + " of a SET that has " + count + "." + STALE);
            }
            visitor.visitSet(column, members);
        }
    }

    static final class Spatial extends ValueReader {

        Spatial(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            if (length == 0) {
                // What a NOT NULL column holds when it was added without a default.
                visitor.visitGeometry(column, 0, bytes, at, 0);
            } else if (length < Integer.BYTES) {
                throw damaged("a geometry is too short for its SRID");
            } else {
                visitor.visitGeometry(
                        column, LittleEndian.uint32(bytes, at), bytes, at + Integer.BYTES, length - Integer.BYTES);
            }
        }
    }

    static final class Vector extends ValueReader {

        Vector(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            if (length % Float.BYTES != 0) {
                throw damaged("a VECTOR ends within a number");
            }
            float[] values = new float[length / Float.BYTES];
            ByteBuffer.wrap(bytes, at, length)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asFloatBuffer()
                    .get(values);
            visitor.visitVector(column, values);
        }
    }

    /** Restores the zeros that the log drops from the end of a fixed-width binary value. */
    static byte[] pad(byte[] bytes, int at, int length, int width) {
        if (length > width) {
            throw ValueReader.damaged("it is longer than its column");
        }
        byte[] padded = new byte[width];
        System.arraycopy(bytes, at, padded, 0, length);
        return padded;
    }
}
