package dev.tailrace.sql.mysql;

import dev.tailrace.domain.table.Column;
import dev.tailrace.sql.SqlBuffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/** Writes values as the parameters of a prepared statement, for a session in utf8mb4. For one thread. */
public final class MySqlParameters extends MySqlValues {
    private static final int DOUBLE = 0x05;
    private static final int NULL = 0x06;
    private static final int LONGLONG = 0x08;
    private static final int NEWDECIMAL = 0xF6;
    private static final int BLOB = 0xFC;
    private static final int STRING = 0xFE;
    private static final int UNSIGNED = 0x8000;
    private static final int TYPES_FOLLOW = 1;

    private final BitSet nulls = new BitSet();
    private final SqlBuffer types = new SqlBuffer();
    private final SqlBuffer values = new SqlBuffer();

    /** About how many bytes the values so far take. */
    public int size() {
        return values.length();
    }

    /** The values so far, as they end a COM_STMT_EXECUTE. The next value begins another statement's. */
    public byte[] take() {
        int bitmap = (count() + 7) / 8;
        byte[] parameters = ByteBuffer.allocate(bitmap + 1 + types.length() + values.length())
                .put(Arrays.copyOf(nulls.toByteArray(), bitmap))
                .put((byte) TYPES_FOLLOW)
                .put(types.array(), 0, types.length())
                .put(values.array(), 0, values.length())
                .array();
        nulls.clear();
        types.cutTo(0);
        values.cutTo(0);
        return parameters;
    }

    @Override
    public void visitNull(Column column) {
        nulls.set(count());
        begin(NULL);
    }

    @Override
    public void visitLong(Column column, long value) {
        begin(LONGLONG).putLong(Long.reverseBytes(value));
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        begin(LONGLONG | UNSIGNED).putLong(Long.reverseBytes(bits));
    }

    @Override
    public void visitDouble(Column column, double value) {
        begin(DOUBLE).putLong(Long.reverseBytes(Double.doubleToRawLongBits(value)));
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        int start = begin(NEWDECIMAL).put(0).length();
        values.putDecimal(unscaled, column.type().scale());
        values.array()[start - 1] = (byte) (values.length() - start);
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        writeString(NEWDECIMAL, ascii, offset, length);
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        writeString(BLOB, bytes, offset, length);
    }

    @Override
    void writePlain(byte[] ascii, int offset, int length) {
        writeText(ascii, offset, length);
    }

    @Override
    void writeText(byte[] utf8, int offset, int length) {
        writeString(STRING, utf8, offset, length);
    }

    /** The length is one byte, or else 0xFE and eight. */
    private void writeString(int type, byte[] bytes, int offset, int length) {
        if (length <= 250) {
            begin(type).put(length);
        } else {
            begin(type).put(0xFE).putLong(Long.reverseBytes(length));
        }
        values.put(bytes, offset, length);
    }

    private SqlBuffer begin(int type) {
        types.put(type).put(type >> 8);
        return values;
    }

    private int count() {
        return types.length() / 2;
    }
}
