package dev.tailrace.sql.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.SpellingVisitor;
import dev.tailrace.domain.row.Temporals;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.sql.UnfitValueException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Reduces each value to a number, text or bytes that make MySQL store exactly that value. A TIMESTAMP is given in UTC. For one
 * thread.
 */
public abstract class MySqlValues extends SpellingVisitor {
    private final byte[] instant = new byte[Temporals.MAX_LENGTH];
    private Predicate<Column> endsIn2038 = any -> false;
    private boolean wroteEnumError;

    /** Whether a SET is given as a number, because no text tells an empty label from none. */
    public static boolean isNumbered(DataType set) {
        return set.labels().contains("") || set.charset().equals("binary");
    }

    /** Refuses the TIMESTAMPs that these columns are too small for. */
    public void endTimestampsIn2038(Predicate<Column> columns) {
        endsIn2038 = columns;
    }

    /** Whether an ENUM's error value, which no strict session stores, was written since the last call. */
    public boolean takeEnumError() {
        boolean wrote = wroteEnumError;
        wroteEnumError = false;
        return wrote;
    }

    /** Widened, since the server reads and compares it as a double. */
    @Override
    public void visitFloat(Column column, float value) {
        visitDouble(column, value);
    }

    @Override
    public void visitTimestamp(Column column, long epochSecond, int micros) {
        if (epochSecond > Integer.MAX_VALUE && endsIn2038.test(column)) {
            throw new UnfitValueException(column, "a time after January 2038", "text");
        }
        int end = Temporals.writeTimestamp(
                instant, 0, epochSecond, micros, column.type().scale());
        instant["0000-00-00".length()] = ' ';
        writePlain(instant, 0, end - 1);
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        DataType type = column.type();
        switch (type.name()) {
            case DATE, DATETIME, TIME, UUID, INET4, INET6 -> writePlain(utf8, offset, length);
            default -> {
                wroteEnumError |= length == 0
                        && type.name() == TypeName.ENUM
                        && !type.labels().contains("");
                writeText(utf8, offset, length);
            }
        }
    }

    @Override
    public void visitSet(Column column, long members) {
        if (isNumbered(column.type())) {
            visitLong(column, members);
        } else {
            byte[] utf8 = String.join(",", column.type().labelsOf(members)).getBytes(UTF_8);
            writeText(utf8, 0, utf8.length);
        }
    }

    /** As the server stores it, so that no reference system's order of axes comes into it. */
    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        ByteBuffer stored = ByteBuffer.allocate(Integer.BYTES + length);
        stored.putInt(Integer.reverseBytes((int) srid)).put(wkb, offset, length);
        visitBytes(column, stored.array(), 0, stored.capacity());
    }

    @Override
    public void visitVector(Column column, float[] values) {
        ByteBuffer stored = ByteBuffer.allocate(Float.BYTES * values.length);
        stored.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values);
        visitBytes(column, stored.array(), 0, stored.capacity());
    }

    /** Text that is not empty, and has nothing to escape. */
    abstract void writePlain(byte[] ascii, int offset, int length);

    abstract void writeText(byte[] utf8, int offset, int length);
}
