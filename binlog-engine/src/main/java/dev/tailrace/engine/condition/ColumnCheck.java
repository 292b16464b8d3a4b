package dev.tailrace.engine.condition;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TypeName;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.function.Predicate;

/** Reads one column of a row and judges its value there and then, while the row's array is still good. */
final class ColumnCheck implements Check, ValueVisitor {
    private final Column subject;
    private final int ifNull;
    private final Predicate<Value> predicate;
    private final boolean needsValue;
    private final boolean isAddress;
    private final byte[][] members;
    private final byte[] spelledSet;
    private final Value value = new Value();
    private int outcomes;

    /** @param ifNull the outcome for SQL's NULL, which the predicate is not shown */
    ColumnCheck(Column column, int ifNull, Predicate<Value> predicate) {
        this(column, ifNull, predicate, true);
    }

    private ColumnCheck(Column column, int ifNull, Predicate<Value> predicate, boolean needsValue) {
        subject = column;
        this.ifNull = ifNull;
        this.predicate = predicate;
        this.needsValue = needsValue;
        TypeName type = column.type().name();
        isAddress = type == TypeName.INET4 || type == TypeName.INET6;
        members = new byte[type == TypeName.SET ? column.type().labels().size() : 0][];
        int length = 0;
        for (int i = 0; i < members.length; i++) {
            members[i] = column.type().labels().get(i).getBytes(UTF_8);
            length += members[i].length + 1;
        }
        spelledSet = new byte[length];
    }

    static ColumnCheck isNull(Column column) {
        return new ColumnCheck(column, Outcomes.TRUE, value -> false, false);
    }

    @Override
    public int outcomes(Row row) {
        outcomes = Outcomes.TRUE | Outcomes.FALSE | ifNull;
        row.accept(subject, this);
        return outcomes;
    }

    private void judge(Value read) {
        outcomes = Outcomes.of(predicate.test(read));
    }

    @Override
    public void visitNull(Column column) {
        outcomes = ifNull;
    }

    @Override
    public void visitLong(Column column, long number) {
        judge(value.number(number));
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        judge(value.unsigned(bits));
    }

    @Override
    public void visitFloat(Column column, float number) {
        judge(value.approximate(number));
    }

    @Override
    public void visitDouble(Column column, double number) {
        judge(value.approximate(number));
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        judge(value.number(unscaled, column.type().scale()));
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        judge(value.wide(new BigDecimal(new String(ascii, offset, length, US_ASCII))));
    }

    @Override
    public void visitDate(Column column, int year, int month, int day) {
        judge(value.dateTime(year, month, day, 0, 0, 0, 0));
    }

    @Override
    public void visitDateTime(
            Column column, int year, int month, int day, int hour, int minute, int second, int micros) {
        judge(value.dateTime(year, month, day, hour, minute, second, micros));
    }

    @Override
    public void visitTimestamp(Column column, long epochSecond, int micros) {
        judge(epochSecond == 0 && micros == 0 ? value.zeroTimestamp() : value.instant(epochSecond, micros));
    }

    @Override
    public void visitTime(Column column, long micros) {
        judge(value.number(micros));
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        if (isAddress) {
            String text = new String(utf8, offset, length, US_ASCII);
            judge(value.bytes(
                    Objects.requireNonNull(Addresses.parse(column.type().name(), text))));
        } else {
            visitBytes(column, utf8, offset, length);
        }
    }

    /** As the server spells it. */
    @Override
    public void visitSet(Column column, long bits) {
        int length = 0;
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            byte[] member = members[Long.numberOfTrailingZeros(rest)];
            if (length > 0) {
                spelledSet[length++] = ',';
            }
            System.arraycopy(member, 0, spelledSet, length, member.length);
            length += member.length;
        }
        visitBytes(column, spelledSet, 0, length);
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        judge(value.bytes(bytes, offset, length));
        value.release();
    }

    @Override
    public void visitJson(Column column, byte[] utf8, int offset, int length) {
        visitBytes(column, utf8, offset, length);
    }

    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        judge(value);
    }

    @Override
    public void visitVector(Column column, float[] values) {
        judge(value);
    }

    @Override
    public void visitAmbiguousInteger(Column column, long signed, long unsignedBits) {
        if (needsValue) {
            ValueVisitor.super.visitAmbiguousInteger(column, signed, unsignedBits);
        }
        judge(value);
    }

    @Override
    public void visitAmbiguousText(Column column, byte[] bytes, int offset, int length) {
        if (needsValue) {
            ValueVisitor.super.visitAmbiguousText(column, bytes, offset, length);
        }
        judge(value);
    }

    @Override
    public void visitJsonEdits(Column column, byte[] utf8, int offset, int length) {
        if (needsValue) {
            ValueVisitor.super.visitJsonEdits(column, utf8, offset, length);
        }
        judge(value);
    }
}
