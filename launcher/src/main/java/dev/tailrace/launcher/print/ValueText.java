package dev.tailrace.launcher.print;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.SpellingVisitor;
import dev.tailrace.domain.row.Utf8;
import dev.tailrace.domain.table.Column;
import dev.tailrace.launcher.terminal.Printable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Spells one value for a person. A long one is cut. For one thread. */
final class ValueText extends SpellingVisitor {
    private static final int MAX_LENGTH = 200;
    private static final int LEAD = 20;
    private static final String CUT = "…";

    /** A value in full, and not yet escaped. One with no opening is a number or NULL. */
    record Spelled(String opening, String body, String closing) {
        /** @param from where to begin, if the value is too long to show whole */
        String shown(int from) {
            if (body.length() <= MAX_LENGTH) {
                return opening.isEmpty() ? body : opening + escaped(body) + closing;
            }
            int start = from < MAX_LENGTH - LEAD ? 0 : boundary(Math.min(from - LEAD, body.length()));
            int end = boundary(Math.min(start + MAX_LENGTH, body.length()));
            return opening
                    + (start > 0 ? CUT : "")
                    + escaped(body.substring(start, end))
                    + (end < body.length() ? CUT : "")
                    + closing;
        }

        /** The index of the first character that differs, so that two long values do not look alike. */
        int mismatch(Spelled other) {
            int at = 0;
            while (at < body.length() && at < other.body.length() && body.charAt(at) == other.body.charAt(at)) {
                at++;
            }
            return at;
        }

        private int boundary(int at) {
            return at > 0 && at < body.length() && Character.isLowSurrogate(body.charAt(at)) ? at - 1 : at;
        }

        private static String escaped(String text) {
            return Printable.of(text.replace("\\", "\\\\").replace("'", "\\'"));
        }
    }

    private Spelled last = new Spelled("", "", "");

    /** @param row which must hold the column */
    Spelled of(Row row, Column column) {
        row.accept(column, this);
        return last;
    }

    private void bare(Object value) {
        last = new Spelled("", value.toString(), "");
    }

    @Override
    public void visitNull(Column column) {
        bare("NULL");
    }

    @Override
    public void visitLong(Column column, long value) {
        bare(value);
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        bare(Long.toUnsignedString(bits));
    }

    @Override
    public void visitFloat(Column column, float value) {
        bare(value);
    }

    @Override
    public void visitDouble(Column column, double value) {
        bare(value);
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        bare(BigDecimal.valueOf(unscaled, column.type().scale()).toPlainString());
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        bare(Utf8.decode(ascii, offset, length));
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        last = new Spelled("'", Utf8.decode(utf8, offset, length), "'");
    }

    @Override
    public void visitSet(Column column, long members) {
        StringJoiner labels = new StringJoiner(",");
        for (long rest = members; rest != 0; rest &= rest - 1) {
            labels.add(column.type().labels().get(Long.numberOfTrailingZeros(rest)));
        }
        last = new Spelled("'", labels.toString(), "'");
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        last = new Spelled("x'", HexFormat.of().formatHex(bytes, offset, offset + length), "'");
    }

    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        last = new Spelled("geometry(" + srid + ", x'", HexFormat.of().formatHex(wkb, offset, offset + length), "')");
    }

    @Override
    public void visitVector(Column column, float[] values) {
        bare(Arrays.toString(values));
    }

    @Override
    public void visitAmbiguousInteger(Column column, long signed, long unsignedBits) {
        bare(signed + "|" + Long.toUnsignedString(unsignedBits));
    }

    /** ASCII is shown as text, which it is in nearly every character set. */
    @Override
    public void visitAmbiguousText(Column column, byte[] bytes, int offset, int length) {
        if (IntStream.range(offset, offset + length).allMatch(at -> bytes[at] > 0)) {
            visitText(column, bytes, offset, length);
        } else {
            visitBytes(column, bytes, offset, length);
        }
    }

    @Override
    public void visitJsonEdits(Column column, byte[] utf8, int offset, int length) {
        last = new Spelled("edits('", Utf8.decode(utf8, offset, length), "')");
    }
}
