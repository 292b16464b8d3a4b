package dev.tailrace.json.debezium;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableCache;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.json.debezium.DebeziumOptions.Binary;
import dev.tailrace.json.debezium.DebeziumOptions.Decimals;
import dev.tailrace.json.debezium.DebeziumOptions.UnsignedBigint;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/** Converts a row's values to the types of {@link ColumnShapes}, as the fields of the target's open struct. */
final class ColumnValues implements ValueVisitor {
    private static final int POINT_LENGTH = 21;

    private final Target<?> target;
    private final Decimals decimals;
    private final boolean preciseUnsigned;
    private final Binary binary;
    private final TemporalValues temporals;
    private byte[] scratch = new byte[Long.BYTES];

    private Table table = new Table(new TableName("", ""), List.of(), List.of(), true);
    private final TableCache<byte[][][]> setLabels = new TableCache<>() {
        @Override
        protected byte[][][] prepare(Table labelled) {
            return labelled.columns().stream()
                    .map(column -> column.type().labels().stream()
                            .map(label -> label.getBytes(UTF_8))
                            .toArray(byte[][]::new))
                    .toArray(byte[][][]::new);
        }
    };

    private boolean inKey;
    private int next;

    ColumnValues(Target<?> target, DebeziumOptions options) {
        this.target = target;
        decimals = options.decimals();
        preciseUnsigned = options.unsignedBigint() == UnsignedBigint.PRECISE;
        binary = options.binary();
        temporals = new TemporalValues(target, options);
    }

    void putRow(Row row) {
        start(row.table(), false);
        row.accept(this);
        if (next < table.columns().size()) {
            leaveOut(table.columns().size());
        }
    }

    void putKey(RowChange change) {
        start(change.definition(), true);
        change.acceptKey(this);
    }

    /** Readies it for one value of any of the table's columns, as the first field. */
    ValueVisitor forOneValueOf(Table definition) {
        start(definition, true);
        return this;
    }

    private void start(Table definition, boolean key) {
        table = definition;
        inKey = key;
        next = 0;
    }

    private int field(Column column) {
        if (!inKey && column.index() != next) {
            leaveOut(column.index());
        }
        return next++;
    }

    private void leaveOut(int end) {
        for (; next < end; next++) {
            if (!target.putOutlier(next, null)) {
                throw new DecodeException("The log lacks the column "
                        + table.columns().get(next).name() + " of "
                        + table.name() + ", and under a schema that would read as NULL. Set binlog_row_image = FULL"
                        + " on the server and in every session, or use a format without schemas.");
            }
        }
    }

    @Override
    public void visitNull(Column column) {
        target.putNull(field(column));
    }

    @Override
    public void visitLong(Column column, long value) {
        DataType type = column.type();
        if (type.name() == TypeName.BIT) {
            putBits(column, value);
        } else if (preciseUnsigned && type.unsigned() && type.name() == TypeName.BIGINT) {
            target.putDecimal(field(column), value, 0);
        } else {
            target.putInteger(field(column), value);
        }
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        if (column.type().name() == TypeName.BIT) {
            putBits(column, bits);
            return;
        }
        String digits = Long.toUnsignedString(bits);
        if (preciseUnsigned) {
            target.putWideDecimal(field(column), digits.getBytes(US_ASCII), 0, digits.length());
        } else {
            Fields.putOutlier(
                    target,
                    field(column),
                    new BigInteger(digits),
                    "The value is too large for the schema's int64. Set unsigned-bigint = precise.");
        }
    }

    private void putBits(Column column, long bits) {
        if (column.type().length() == 1) {
            target.putBoolean(field(column), bits != 0);
            return;
        }
        int length = (column.type().length() + Byte.SIZE - 1) / Byte.SIZE;
        for (int i = 0; i < length; i++) {
            scratch[i] = (byte) (bits >>> (i * Byte.SIZE));
        }
        target.putBytes(field(column), scratch, 0, length);
    }

    @Override
    public void visitFloat(Column column, float value) {
        target.putFloat(field(column), value);
    }

    @Override
    public void visitDouble(Column column, double value) {
        target.putDouble(field(column), value);
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        int scale = column.type().scale();
        if (decimals == Decimals.PRECISE) {
            target.putDecimal(field(column), unscaled, scale);
        } else if (decimals == Decimals.STRING) {
            target.putDecimalText(field(column), unscaled, scale);
        } else {
            target.putDouble(field(column), BigDecimal.valueOf(unscaled, scale).doubleValue());
        }
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        if (decimals == Decimals.PRECISE) {
            target.putWideDecimal(field(column), ascii, offset, length);
        } else if (decimals == Decimals.STRING) {
            target.putText(field(column), ascii, offset, length);
        } else {
            target.putDouble(field(column), Double.parseDouble(new String(ascii, offset, length, US_ASCII)));
        }
    }

    @Override
    public void visitDate(Column column, int year, int month, int day) {
        temporals.putDate(field(column), column, year, month, day);
    }

    @Override
    public void visitDateTime(
            Column column, int year, int month, int day, int hour, int minute, int second, int micros) {
        temporals.putDateTime(
                field(column), column, year, month, day, ((hour * 60L + minute) * 60 + second) * 1_000_000 + micros);
    }

    @Override
    public void visitTimestamp(Column column, long epochSecond, int micros) {
        temporals.putTimestamp(field(column), column, epochSecond, micros);
    }

    @Override
    public void visitTime(Column column, long micros) {
        temporals.putTime(field(column), column, micros);
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        target.putText(field(column), utf8, offset, length);
    }

    @Override
    public void visitSet(Column column, long members) {
        byte[][] labels = setLabels.get(table)[column.index()];
        int end = 0;
        for (long rest = members; rest != 0; rest &= rest - 1) {
            byte[] label = labels[Long.numberOfTrailingZeros(rest)];
            if (end + label.length >= scratch.length) {
                scratch = Arrays.copyOf(scratch, 2 * (end + label.length));
            }
            System.arraycopy(label, 0, scratch, end, label.length);
            end += label.length;
            scratch[end++] = ',';
        }
        target.putText(field(column), scratch, 0, Math.max(end - 1, 0));
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        if (binary == Binary.BYTES) {
            target.putBytes(field(column), bytes, offset, length);
        } else if (binary == Binary.HEX) {
            target.putText(field(column), HexFormat.of().formatHex(bytes, offset, offset + length));
        } else {
            Base64.Encoder alphabet = binary == Binary.BASE64 ? Base64.getEncoder() : Base64.getUrlEncoder();
            ByteBuffer ascii = alphabet.encode(ByteBuffer.wrap(bytes, offset, length));
            target.putText(field(column), ascii.array(), 0, ascii.limit());
        }
    }

    @Override
    public void visitJson(Column column, byte[] utf8, int offset, int length) {
        visitText(column, utf8, offset, length);
    }

    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        boolean point = column.type().name() == TypeName.POINT;
        target.open(field(column));
        if (point) {
            putCoordinates(ByteBuffer.wrap(wkb, offset, length));
        }
        int wkbField = point ? 2 : 0;
        target.putBytes(wkbField, wkb, offset, length);
        if (srid == 0) {
            target.putNull(wkbField + 1);
        } else if (srid <= Integer.MAX_VALUE) {
            target.putInteger(wkbField + 1, srid);
        } else {
            Fields.putOutlier(
                    target,
                    wkbField + 1,
                    srid,
                    "The SRID is too large for the schema's int32. Use a format without schemas.");
        }
        if (!point) {
            target.putNull(wkbField + 2);
        }
        target.close();
    }

    /** A NOT NULL column that was given no value holds no bytes. */
    private void putCoordinates(ByteBuffer wkb) {
        if (wkb.remaining() != POINT_LENGTH) {
            Fields.putOutlier(
                    target,
                    0,
                    null,
                    "The POINT is empty, but its schema needs coordinates. Use a format without schemas.");
            return;
        }
        wkb.order(wkb.get() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        wkb.getInt();
        target.putDouble(0, wkb.getDouble());
        target.putDouble(1, wkb.getDouble());
    }

    @Override
    public void visitVector(Column column, float[] values) {
        target.open(field(column));
        for (int i = 0; i < values.length; i++) {
            target.putFloat(i, values[i]);
        }
        target.close();
    }
}
