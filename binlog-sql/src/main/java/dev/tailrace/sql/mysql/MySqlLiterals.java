package dev.tailrace.sql.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.sql.SqlBuffer;
import java.util.function.Predicate;

/**
 * Writes each value as a literal that stores exactly that value. Literals are ASCII, and mean the same whatever the
 * session's character set and {@code sql_mode}. For one thread.
 *
 * <p>No literal can name an instant, so a TIMESTAMP is written in UTC. That, and the values that a strict session
 * refuses to store, need {@link #SESSION}.
 */
public final class MySqlLiterals extends MySqlValues {
    /** What follows SET in a session that is to store every literal. */
    public static final String SESSION = "time_zone = '+00:00', sql_mode = 'ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO'";

    private static final int NO_TUPLE = Integer.MAX_VALUE;
    private static final byte[] NULL = "NULL".getBytes(US_ASCII);
    private static final byte[] INTRODUCER = "_utf8mb4 ".getBytes(US_ASCII);

    private final SqlBuffer out;
    private final Predicate<Column> storedAsJson;
    private int tupleStart = NO_TUPLE;

    public MySqlLiterals(SqlBuffer out) {
        this(out, any -> false);
    }

    /** @param storedAsJson whether a column goes into one of MySQL's type JSON, where a value may need an expression */
    public MySqlLiterals(SqlBuffer out, Predicate<Column> storedAsJson) {
        this.out = out;
        this.storedAsJson = storedAsJson;
    }

    /** The literal of one column, which the row must have. */
    public static String of(Row row, Column column) {
        SqlBuffer literal = new SqlBuffer();
        row.accept(column, new MySqlLiterals(literal));
        return literal.toString();
    }

    public static String of(String text) {
        SqlBuffer literal = new SqlBuffer();
        byte[] utf8 = text.getBytes(UTF_8);
        new MySqlLiterals(literal).writeText(utf8, 0, utf8.length);
        return literal.toString();
    }

    /** Writes all that the row has, between brackets. */
    public void writeTuple(Row row) {
        tupleStart = out.put('(').length();
        row.accept(this);
        tupleStart = NO_TUPLE;
        out.put(')');
    }

    @Override
    public void visitNull(Column column) {
        begin().put(NULL);
    }

    @Override
    public void visitLong(Column column, long value) {
        begin().putDecimal(value, 0);
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        begin().put(Long.toUnsignedString(bits));
    }

    @Override
    public void visitDouble(Column column, double value) {
        begin().putDouble(value);
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        begin().putDecimal(unscaled, column.type().scale());
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        begin().put(ascii, offset, length);
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        String expression = storedAsJson.test(column) ? JsonFromText.of(utf8, offset, length) : null;
        if (expression == null) {
            super.visitText(column, utf8, offset, length);
        } else {
            begin().put(expression);
        }
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        begin();
        writeHex(bytes, offset, length);
    }

    @Override
    void writePlain(byte[] ascii, int offset, int length) {
        begin().put('\'').put(ascii, offset, length).put('\'');
    }

    /** The sql_mode decides what a backslash and an empty string mean, so those are written in hexadecimal. */
    @Override
    void writeText(byte[] utf8, int offset, int length) {
        begin().put(INTRODUCER);
        boolean plain = length > 0;
        boolean quotes = false;
        for (int i = offset; i < offset + length && plain; i++) {
            plain = utf8[i] >= ' ' && utf8[i] != '\\' && utf8[i] != 0x7F;
            quotes |= utf8[i] == '\'';
        }
        if (!plain) {
            writeHex(utf8, offset, length);
        } else if (quotes) {
            out.put('\'')
                    .put(new String(utf8, offset, length, US_ASCII).replace("'", "''"))
                    .put('\'');
        } else {
            out.put('\'').put(utf8, offset, length).put('\'');
        }
    }

    private void writeHex(byte[] bytes, int offset, int length) {
        out.put('X').put('\'').putHex(bytes, offset, length).put('\'');
    }

    private SqlBuffer begin() {
        return out.length() > tupleStart ? out.put(',') : out;
    }
}
