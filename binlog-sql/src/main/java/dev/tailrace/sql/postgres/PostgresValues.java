package dev.tailrace.sql.postgres;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.SpellingVisitor;
import dev.tailrace.domain.row.Utf8;
import dev.tailrace.domain.table.Column;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.UnfitValueException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Writes each value in PostgreSQL's binary form, after its length, as COPY and arrays want it. A column's type must
 * {@linkplain PostgresType#holds hold} its source's. A value that would change is an {@link UnfitValueException}. For one
 * thread.
 */
public final class PostgresValues extends SpellingVisitor {
    private static final long MICROS = 1_000_000;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long DAYS_FROM_1970_TO_2000 = 10_957;
    private static final int EWKB_HAS_SRID = 0x2000_0000;
    private static final int WKB_HEADER = 5;

    private final Function<Column, PostgresType> types;
    private final Function<Column, SqlBuffer> buffers;
    private final boolean asElements;
    private final SqlBuffer digits = new SqlBuffer();

    /** For COPY. */
    public PostgresValues(Function<Column, PostgresType> types, SqlBuffer out) {
        this.types = types;
        this.buffers = any -> out;
        this.asElements = false;
    }

    /** For an array of each column, whose elements have the type's {@link PostgresType#asElement}. */
    public PostgresValues(Function<Column, PostgresType> types, List<SqlBuffer> byColumn) {
        this.types = types;
        this.buffers = column -> byColumn.get(column.index());
        this.asElements = true;
    }

    @Override
    public void visitNull(Column column) {
        begin(column, -1);
    }

    @Override
    public void visitLong(Column column, long value) {
        switch (types.apply(column)) {
            case SMALLINT -> begin(column, Short.BYTES).putShort((int) value);
            case INTEGER -> begin(column, Integer.BYTES).putInt((int) value);
            case BIGINT -> begin(column, Long.BYTES).putLong(value);
            case BOOLEAN -> {
                if (value != 0 && value != 1) {
                    throw new UnfitValueException(column, "a number other than 0 and 1", "bigint");
                }
                begin(column, 1).put((int) value);
            }
            default -> visitDecimal(column, value);
        }
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        byte[] ascii = Long.toUnsignedString(bits).getBytes(US_ASCII);
        visitWideDecimal(column, ascii, 0, ascii.length);
    }

    @Override
    public void visitFloat(Column column, float value) {
        switch (types.apply(column)) {
            case REAL -> begin(column, Float.BYTES).putInt(Float.floatToRawIntBits(value));
            case TEXT -> writeText(column, Float.toString(value));
            default -> visitDouble(column, value);
        }
    }

    @Override
    public void visitDouble(Column column, double value) {
        if (isText(column)) {
            writeText(column, Double.toString(value));
        } else {
            begin(column, Double.BYTES).putLong(Double.doubleToRawLongBits(value));
        }
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        digits.cutTo(0);
        digits.putDecimal(unscaled, column.type().scale());
        visitWideDecimal(column, digits.array(), 0, digits.length());
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        if (isText(column)) {
            visitBytes(column, ascii, offset, length);
        } else {
            PostgresNumeric.write(buffers.apply(column), ascii, offset, length);
        }
    }

    @Override
    public void visitDate(Column column, int year, int month, int day) {
        if (isText(column)) {
            super.visitDate(column, year, month, day);
        } else {
            begin(column, Integer.BYTES)
                    .putInt((year | month | day) == 0 ? Integer.MIN_VALUE : (int) daysOf(column, year, month, day));
        }
    }

    @Override
    public void visitDateTime(
            Column column, int year, int month, int day, int hour, int minute, int second, int micros) {
        long ofDay = (hour * 3600L + minute * 60L + second) * MICROS + micros;
        if (isText(column)) {
            super.visitDateTime(column, year, month, day, hour, minute, second, micros);
        } else if ((year | month | day) == 0 && ofDay == 0) {
            begin(column, Long.BYTES).putLong(Long.MIN_VALUE);
        } else {
            begin(column, Long.BYTES).putLong(daysOf(column, year, month, day) * SECONDS_PER_DAY * MICROS + ofDay);
        }
    }

    @Override
    public void visitTimestamp(Column column, long epochSecond, int micros) {
        if (isText(column)) {
            super.visitTimestamp(column, epochSecond, micros);
        } else {
            long since2000 = (epochSecond - DAYS_FROM_1970_TO_2000 * SECONDS_PER_DAY) * MICROS + micros;
            begin(column, Long.BYTES).putLong(epochSecond == 0 && micros == 0 ? Long.MIN_VALUE : since2000);
        }
    }

    @Override
    public void visitTime(Column column, long micros) {
        if (isText(column)) {
            super.visitTime(column, micros);
        } else {
            begin(column, 2 * Long.BYTES).putLong(micros).putLong(0);
        }
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        switch (types.apply(column)) {
            case BYTEA -> visitBytes(column, utf8, offset, length);
            case UUID -> {
                String hex = new String(utf8, offset, length, US_ASCII).replace("-", "");
                begin(column, hex.length() / 2).put(HexFormat.of().parseHex(hex));
            }
            case INET -> writeAddress(column, new String(utf8, offset, length, US_ASCII));
            case JSONB -> {
                checkText(column, utf8, offset, length);
                checkEscapes(column, utf8, offset, length);
                begin(column, 1 + length).put(1).put(utf8, offset, length);
            }
            default -> {
                checkText(column, utf8, offset, length);
                visitBytes(column, utf8, offset, length);
            }
        }
    }

    @Override
    public void visitSet(Column column, long members) {
        List<String> labels = column.type().labelsOf(members);
        if (isText(column)) {
            writeText(column, String.join(",", labels));
        } else {
            writeArray(column, labels, PostgresType.TEXT, i -> labels.get(i).getBytes(UTF_8));
        }
    }

    @Override
    public void visitVector(Column column, float[] values) {
        List<String> spelled = asElements || isText(column)
                ? IntStream.range(0, values.length)
                        .mapToObj(i -> Float.toString(values[i]))
                        .toList()
                : Collections.nCopies(values.length, "");
        if (isText(column)) {
            writeText(column, "[" + String.join(",", spelled) + "]");
        } else {
            writeArray(
                    column,
                    spelled,
                    PostgresType.REAL,
                    i -> ByteBuffer.allocate(Float.BYTES).putFloat(values[i]).array());
        }
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        begin(column, length).put(bytes, offset, length);
    }

    /** As EWKB, which has the reference system after the type, unless that is 0. */
    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        if (srid == 0) {
            visitBytes(column, wkb, offset, length);
            return;
        }
        ByteOrder order = wkb[offset] == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        ByteBuffer head = ByteBuffer.allocate(WKB_HEADER + Integer.BYTES).order(order);
        head.put(wkb, offset, WKB_HEADER).putInt((int) srid).putInt(1, head.getInt(1) | EWKB_HAS_SRID);
        begin(column, length + Integer.BYTES).put(head.array()).put(wkb, offset + WKB_HEADER, length - WKB_HEADER);
    }

    /** Writes what comes before the elements of an array with one dimension. */
    public static void beginArray(SqlBuffer out, PostgresType element, int count) {
        out.putInt(1).putInt(0).putInt(element.oid()).putInt(count).putInt(1);
    }

    private void writeArray(Column column, List<String> spelled, PostgresType element, IntFunction<byte[]> binary) {
        if (asElements) {
            writeText(column, PostgresText.array(spelled));
            return;
        }
        SqlBuffer out = begin(column, 0);
        int start = out.length();
        beginArray(out, element, spelled.size());
        for (int i = 0; i < spelled.size(); i++) {
            byte[] value = binary.apply(i);
            out.putInt(value.length).put(value);
        }
        out.setInt(start - Integer.BYTES, out.length() - start);
    }

    private void writeAddress(Column column, String text) {
        boolean six = text.contains(":");
        byte[] address;
        try {
            address = InetAddress.getByName(text).getAddress(); // It looks up no literal.
        } catch (UnknownHostException e) {
            throw new IllegalStateException(e);
        }
        if (six && address.length == 4) {
            // Java turns a mapped address into the IPv4 one.
            address = ByteBuffer.allocate(16)
                    .putLong(0)
                    .putInt(0xFFFF)
                    .put(address)
                    .array();
        }
        begin(column, 4 + address.length)
                .put(six ? 3 : 2)
                .put(Byte.SIZE * address.length)
                .put(0)
                .put(address.length)
                .put(address);
    }

    private void writeText(Column column, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        visitBytes(column, utf8, 0, utf8.length);
    }

    private boolean isText(Column column) {
        return types.apply(column) == PostgresType.TEXT;
    }

    private SqlBuffer begin(Column column, int length) {
        return buffers.apply(column).putInt(length);
    }

    private static long daysOf(Column column, int year, int month, int day) {
        if (year == 0 || month == 0 || day == 0 || day > Month.of(month).length(Year.isLeap(year))) {
            throw new UnfitValueException(column, "a date that no calendar has", "text");
        }
        return LocalDate.of(year, month, day).toEpochDay() - DAYS_FROM_1970_TO_2000;
    }

    private static void checkText(Column column, byte[] utf8, int offset, int length) {
        int end = offset + length;
        for (int at = offset; at < end; at++) {
            if (utf8[at] <= 0) {
                int size = Utf8.lengthAt(utf8, at, end);
                if (utf8[at] == 0) {
                    throw new UnfitValueException(column, "a NUL character", "bytea");
                } else if (size == 0 || (size == 3 && Character.isSurrogate((char) Utf8.codePointAt(utf8, at, size)))) {
                    throw new UnfitValueException(column, "text that is not valid Unicode", "bytea");
                }
                at += size - 1;
            }
        }
    }

    private static void checkEscapes(Column column, byte[] utf8, int offset, int length) {
        int end = offset + length;
        for (int at = offset; at < end; at++) {
            if (utf8[at] == '\\') {
                at++;
                if (at + 5 <= end && new String(utf8, at, 5, US_ASCII).equals("u0000")) {
                    throw new UnfitValueException(column, "an escaped NUL character", "text");
                }
            }
        }
    }
}
