package dev.tailrace.sink.sql.postgres;

import dev.tailrace.sql.SqlBuffer;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGBinaryObject;
import org.postgresql.util.PGobject;

/** Bytes that the driver sends as they are, as a parameter of the named type. */
final class Parameter extends PGobject implements PGBinaryObject {
    private static final long serialVersionUID = 1;

    private final transient SqlBuffer bytes;

    Parameter(@Nullable String type, SqlBuffer bytes) {
        this.type = type;
        this.bytes = bytes;
    }

    @Override
    public void setByteValue(byte[] value, int offset) {
        throw new UnsupportedOperationException("It is only sent.");
    }

    @Override
    public int lengthInBytes() {
        return bytes.length();
    }

    @Override
    public void toBytes(byte[] into, int offset) {
        System.arraycopy(bytes.array(), 0, into, offset, bytes.length());
    }
}
