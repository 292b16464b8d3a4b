package dev.tailrace.sink.sql.destination;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.row.Temporals;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TypeName;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Takes a value as a server prints it, and pushes it as its source's column would. What does not fit stays text. */
public final class PrintedValues {
    private static final int MOST_DIGITS = 18;
    private static final int MOST_DECIMALS = 6;
    private static final int DATE_LENGTH = 10;
    private static final byte[] ZERO_MOMENT = "0000-00-00 00:00:00".getBytes(US_ASCII);

    private final ValueVisitor values;
    private final byte[] moment = new byte[2 * Temporals.MAX_LENGTH];

    public PrintedValues(ValueVisitor values) {
        this.values = values;
    }

    /** @param single whether a FLOAT is printed with only the digits that tell floats apart */
    public void push(Column column, boolean single, byte[] text, int offset, int length) {
        try {
            switch (column.type().name()) {
                case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, YEAR, BIT -> pushInteger(column, text, offset, length);
                case FLOAT, DOUBLE -> {
                    String digits = new String(text, offset, length, US_ASCII);
                    values.visitDouble(column, single ? Float.parseFloat(digits) : Double.parseDouble(digits));
                }
                case DATE, DATETIME, TIMESTAMP, TIME -> pushMoment(column, text, offset, length);
                default -> values.visitText(column, text, offset, length);
            }
        } catch (NumberFormatException | ArithmeticException notOfThisColumn) {
            values.visitText(column, text, offset, length);
        }
    }

    private void pushInteger(Column column, byte[] text, int offset, int length) {
        int first = length > 1 && text[offset] == '-' ? offset + 1 : offset;
        int at = first;
        long value = 0;
        while (at < offset + length && text[at] >= '0' && text[at] <= '9') {
            value = 10 * value + (text[at++] - '0');
        }
        if (at == offset + length && length > 0 && length <= MOST_DIGITS) {
            values.visitLong(column, first == offset ? value : -value);
            return;
        }
        BigInteger large = new BigDecimal(new String(text, offset, length, US_ASCII)).toBigIntegerExact();
        if (large.signum() > 0 && large.bitLength() == Long.SIZE) {
            values.visitUnsignedLong(column, large.longValue());
        } else {
            values.visitLong(column, large.longValueExact());
        }
    }

    /** Servers differ in how many decimals they print, in the mark of UTC, and in how they hold the zero date. */
    private void pushMoment(Column column, byte[] text, int offset, int length) {
        TypeName type = column.type().name();
        if (length < 2 || length > Temporals.MAX_LENGTH) {
            throw new NumberFormatException();
        } else if (text[offset] == '-' && text[offset + 1] == 'i') { // -infinity
            pushMoment(column, ZERO_MOMENT, 0, type == TypeName.DATE ? DATE_LENGTH : ZERO_MOMENT.length);
            return;
        }
        System.arraycopy(text, offset, moment, 0, length);
        int end = length;
        if (type == TypeName.TIMESTAMP && length > DATE_LENGTH) {
            moment[DATE_LENGTH] = ' ';
            boolean noOffset = moment[end - 3] == '+' && moment[end - 2] == '0' && moment[end - 1] == '0';
            end -= noOffset ? 3 : moment[end - 1] == 'Z' ? 1 : 0;
        }
        values.visitText(column, moment, 0, withScale(end, column.type().scale()));
    }

    /** Adds zeros, or takes off none but zeros. Returns the new end. */
    private int withScale(int end, int scale) {
        int point = end;
        for (int at = Math.max(0, end - MOST_DECIMALS - 1); at < end; at++) {
            point = moment[at] == '.' ? at : point;
        }
        int wanted = scale == 0 ? point : point + 1 + scale;
        int length = end;
        while (length < wanted) {
            moment[length] = (byte) (length == point ? '.' : '0');
            length++;
        }
        while (length > wanted && (moment[length - 1] == '0' || length - 1 == point)) {
            length--;
        }
        return length;
    }
}
