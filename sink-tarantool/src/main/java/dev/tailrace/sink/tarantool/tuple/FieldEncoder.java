package dev.tailrace.sink.tarantool.tuple;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.SpellingVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.tarantool.link.Packing;
import dev.tailrace.sink.tarantool.mapping.Layout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;

/** Encodes the mapped columns of one table's rows, each as the field that takes it is declared. */
final class FieldEncoder extends SpellingVisitor {
    private static final int UNMAPPED = -1;

    private final int[] fieldOfColumn;
    private final String[] typeOfColumn;
    private final byte[][] blank;
    private final ZoneId zone;
    private final MessageBufferPacker packer = MessagePack.newDefaultBufferPacker();
    private byte[][] fields = {};

    /** @param columns by the field that each fills */
    FieldEncoder(Table table, Layout layout, Map<Integer, String> columns, ZoneId zone) {
        this.blank = layout.blank();
        this.zone = zone;
        fieldOfColumn = new int[table.columns().size()];
        typeOfColumn = new String[fieldOfColumn.length];
        Arrays.fill(fieldOfColumn, UNMAPPED);
        Arrays.fill(typeOfColumn, "");
        columns.forEach((field, name) -> {
            int column = table.column(name)
                    .orElseThrow(() -> noSuchColumn(table, name))
                    .index();
            fieldOfColumn[column] = field;
            typeOfColumn[column] = layout.space().types().getOrDefault(field, "");
        });
    }

    /** The encoded fields by number. Those of other tables, and those that the image lacks, are null. */
    byte[][] encode(Row row) {
        fields = new byte[blank.length][];
        row.accept(this);
        return fields;
    }

    @Override
    public void visitNull(Column column) {
        int field = fieldOfColumn[column.index()];
        if (field != UNMAPPED) {
            fields[field] = blank[field];
        }
    }

    @Override
    public void visitLong(Column column, long value) {
        put(column, out -> out.packLong(value));
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        put(column, out -> out.packBigInteger(new BigInteger(Long.toUnsignedString(bits))));
    }

    @Override
    public void visitFloat(Column column, float value) {
        if (isDeclared(column, "double")) {
            visitDouble(column, value);
        } else {
            put(column, out -> out.packFloat(value));
        }
    }

    @Override
    public void visitDouble(Column column, double value) {
        put(column, out -> out.packDouble(value));
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        putDecimal(column, BigDecimal.valueOf(unscaled, column.type().scale()));
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        putDecimal(column, new BigDecimal(new String(ascii, offset, length, US_ASCII)));
    }

    private void putDecimal(Column column, BigDecimal value) {
        if (!isDeclared(column, "decimal") && !isDeclared(column, "number")) {
            put(column, out -> Packing.packLuaString(out, value.toPlainString().getBytes(US_ASCII)));
        } else if (value.precision() <= Decimals.MAX_DIGITS) {
            put(column, out -> Decimals.pack(out, value));
        } else {
            throw new TailraceException("A value of the column " + column.name() + " has more than the "
                    + Decimals.MAX_DIGITS + " digits that a Tarantool decimal holds. Declare its field as a string.");
        }
    }

    @Override
    public void visitTimestamp(Column column, long epochSecond, int micros) {
        if (epochSecond == 0 && micros == 0) {
            visitDateTime(column, 0, 0, 0, 0, 0, 0, 0);
            return;
        }
        LocalDateTime at = LocalDateTime.ofInstant(Instant.ofEpochSecond(epochSecond), zone);
        visitDateTime(
                column,
                at.getYear(),
                at.getMonthValue(),
                at.getDayOfMonth(),
                at.getHour(),
                at.getMinute(),
                at.getSecond(),
                micros);
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        put(column, out -> out.packRawStringHeader(length).writePayload(utf8, offset, length));
    }

    @Override
    public void visitSet(Column column, long members) {
        StringJoiner labels = new StringJoiner(",");
        for (long rest = members; rest != 0; rest &= rest - 1) {
            labels.add(column.type().labels().get(Long.numberOfTrailingZeros(rest)));
        }
        put(column, out -> out.packString(labels.toString()));
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        if (isDeclared(column, "string")) {
            visitText(column, bytes, offset, length);
        } else {
            put(column, out -> out.packBinaryHeader(length).writePayload(bytes, offset, length));
        }
    }

    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        ByteBuffer stored = ByteBuffer.allocate(Integer.BYTES + length).order(ByteOrder.LITTLE_ENDIAN);
        visitBytes(column, stored.putInt((int) srid).put(wkb, offset, length).array(), 0, stored.capacity());
    }

    @Override
    public void visitVector(Column column, float[] values) {
        put(column, out -> {
            out.packArrayHeader(values.length);
            for (float value : values) {
                out.packFloat(value);
            }
        });
    }

    private boolean isDeclared(Column column, String type) {
        return typeOfColumn[column.index()].equals(type);
    }

    private void put(Column column, Packing value) {
        int field = fieldOfColumn[column.index()];
        if (field != UNMAPPED) {
            fields[field] = value.toBytes(packer);
        }
    }

    private static TailraceException noSuchColumn(Table table, String name) {
        return new TailraceException(table.name() + " has no column " + name + " at this point of the log. It has "
                + table.columns().stream().map(Column::name).collect(Collectors.joining(", "))
                + ". Correct the mapping; \"\" in place of a name keeps the later columns in their fields.");
    }
}
