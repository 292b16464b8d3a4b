package dev.tailrace.engine.verify;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.sink.MirrorShape;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TypeName;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.StringJoiner;

/** Brings the forms in which the two sides may push a value down to one: a tagged number, or bytes. For one thread. */
abstract class CanonicalValues implements ValueVisitor {
    private static final int MOST_DIGITS = 18;

    private final MirrorShape shape;
    private final MomentText moment = new MomentText();

    CanonicalValues(MirrorShape shape) {
        this.shape = shape;
    }

    abstract void number(Column column, byte tag, long bits);

    abstract void bytes(Column column, byte[] bytes, int offset, int length);

    @Override
    public void visitNull(Column column) {
        Object other =
                shape.inPlaceOfNull().isEmpty() ? null : shape.inPlaceOfNull().get(column);
        if (other instanceof Long integer) {
            visitLong(column, integer);
        } else if (other instanceof Double real) {
            visitDouble(column, real);
        } else if (other instanceof String text) {
            byte[] utf8 = text.getBytes(UTF_8);
            visitText(column, utf8, 0, utf8.length);
        } else {
            number(column, Tags.NULL, 0);
        }
    }

    @Override
    public void visitLong(Column column, long value) {
        number(column, Tags.INTEGER, value);
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        number(column, Tags.LARGE_INTEGER, bits);
    }

    @Override
    public void visitFloat(Column column, float value) {
        visitDouble(column, value);
    }

    /** SQL takes a negative zero for zero, and cannot always write one. */
    @Override
    public void visitDouble(Column column, double value) {
        number(column, Tags.REAL, Double.doubleToLongBits(value + 0.0));
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        number(column, Tags.DECIMAL, unscaled);
    }

    /** A mirror may spell any decimal so, and at another scale. */
    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        if (tookShortDecimal(column, ascii, offset, length)) {
            return;
        }
        BigDecimal value;
        try {
            value = new BigDecimal(new String(ascii, offset, length, US_ASCII))
                    .setScale(column.type().scale());
        } catch (NumberFormatException | ArithmeticException notOfThisColumn) {
            bytes(column, ascii, offset, length);
            return;
        }
        if (value.precision() <= MOST_DIGITS) {
            visitDecimal(column, value.scaleByPowerOfTen(value.scale()).longValue());
        } else {
            text(column, value.toPlainString());
        }
    }

    /** Nearly all are short, and at the column's scale. */
    private boolean tookShortDecimal(Column column, byte[] ascii, int offset, int length) {
        int end = offset + length;
        int point = column.type().scale() == 0 ? -1 : end - column.type().scale() - 1;
        if (length == 0 || length > MOST_DIGITS || (column.type().scale() > 0 && point < offset)) {
            return false;
        }
        boolean negative = length > 1 && ascii[offset] == '-' && point != offset;
        long unscaled = 0;
        for (int at = negative ? offset + 1 : offset; at < end; at++) {
            if (at == point ? ascii[at] != '.' : ascii[at] < '0' || ascii[at] > '9') {
                return false;
            }
            unscaled = at == point ? unscaled : 10 * unscaled + (ascii[at] - '0');
        }
        visitDecimal(column, negative ? -unscaled : unscaled);
        return true;
    }

    @Override
    public void visitDate(Column column, int year, int month, int day) {
        text(column, moment.date(year, month, day));
    }

    @Override
    public void visitDateTime(
            Column column, int year, int month, int day, int hour, int minute, int second, int micros) {
        text(
                column,
                moment.date(year, month, day)
                        .timeOfDay(hour, minute, second, micros, column.type().scale()));
    }

    @Override
    public void visitTime(Column column, long micros) {
        text(column, moment.span(micros, column.type().scale()));
    }

    @Override
    public void visitTimestamp(Column column, long epochSecond, int micros) {
        if (epochSecond == 0 && micros == 0) {
            visitDateTime(column, 0, 0, 0, 0, 0, 0, 0);
            return;
        }
        ZoneOffset offset = shape.zone() instanceof ZoneOffset fixed
                ? fixed
                : shape.zone().getRules().getOffset(Instant.ofEpochSecond(epochSecond));
        LocalDateTime at = LocalDateTime.ofEpochSecond(epochSecond, 0, offset);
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
    public void visitJson(Column column, byte[] utf8, int offset, int length) {
        visitText(column, utf8, offset, length);
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        if (column.type().name() == TypeName.JSON) {
            byte[] document = CanonicalJson.of(utf8, offset, length);
            bytes(column, document, 0, document.length);
        } else if (column.type().name() == TypeName.DECIMAL) {
            visitWideDecimal(column, utf8, offset, length);
        } else if (column.type().name() == TypeName.INET6) {
            text(column, fullAddress(new String(utf8, offset, length, UTF_8)));
        } else {
            bytes(column, utf8, offset, length);
        }
    }

    /** Servers shorten an address in different ways. */
    private static String fullAddress(String text) {
        try {
            // Java looks up no name that is in brackets.
            return text.contains(":") ? InetAddress.getByName("[" + text + "]").getHostAddress() : "?" + text;
        } catch (UnknownHostException notAnAddress) {
            return text;
        }
    }

    @Override
    public void visitSet(Column column, long members) {
        StringJoiner labels = new StringJoiner(",");
        for (long rest = members; rest != 0; rest &= rest - 1) {
            labels.add(column.type().labels().get(Long.numberOfTrailingZeros(rest)));
        }
        text(column, labels.toString());
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        bytes(column, bytes, offset, length);
    }

    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        ByteBuffer stored = ByteBuffer.allocate(Integer.BYTES + length).order(ByteOrder.LITTLE_ENDIAN);
        bytes(column, stored.putInt((int) srid).put(wkb, offset, length).array(), 0, stored.capacity());
    }

    @Override
    public void visitVector(Column column, float[] values) {
        ByteBuffer stored = ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        stored.asFloatBuffer().put(values);
        bytes(column, stored.array(), 0, stored.capacity());
    }

    private void text(Column column, MomentText text) {
        bytes(column, text.bytes(), 0, text.length());
    }

    private void text(Column column, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        bytes(column, utf8, 0, utf8.length);
    }
}
