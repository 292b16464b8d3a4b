package dev.tailrace.domain.row;

import dev.tailrace.domain.table.Column;

/** Passes on one column's value, for a row that can only push them all. */
record ColumnFilter(Column wanted, ValueVisitor visitor) implements ValueVisitor {
    @Override
    public void visitNull(Column column) {
        if (isWanted(column)) {
            visitor.visitNull(column);
        }
    }

    @Override
    public void visitLong(Column column, long value) {
        if (isWanted(column)) {
            visitor.visitLong(column, value);
        }
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        if (isWanted(column)) {
            visitor.visitUnsignedLong(column, bits);
        }
    }

    @Override
    public void visitFloat(Column column, float value) {
        if (isWanted(column)) {
            visitor.visitFloat(column, value);
        }
    }

    @Override
    public void visitDouble(Column column, double value) {
        if (isWanted(column)) {
            visitor.visitDouble(column, value);
        }
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        if (isWanted(column)) {
            visitor.visitDecimal(column, unscaled);
        }
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        if (isWanted(column)) {
            visitor.visitWideDecimal(column, ascii, offset, length);
        }
    }

    @Override
    public void visitDate(Column column, int year, int month, int day) {
        if (isWanted(column)) {
            visitor.visitDate(column, year, month, day);
        }
    }

    @Override
    public void visitDateTime(
            Column column, int year, int month, int day, int hour, int minute, int second, int micros) {
        if (isWanted(column)) {
            visitor.visitDateTime(column, year, month, day, hour, minute, second, micros);
        }
    }

    @Override
    public void visitTimestamp(Column column, long epochSecond, int micros) {
        if (isWanted(column)) {
            visitor.visitTimestamp(column, epochSecond, micros);
        }
    }

    @Override
    public void visitTime(Column column, long micros) {
        if (isWanted(column)) {
            visitor.visitTime(column, micros);
        }
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        if (isWanted(column)) {
            visitor.visitText(column, utf8, offset, length);
        }
    }

    @Override
    public void visitSet(Column column, long members) {
        if (isWanted(column)) {
            visitor.visitSet(column, members);
        }
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        if (isWanted(column)) {
            visitor.visitBytes(column, bytes, offset, length);
        }
    }

    @Override
    public void visitJson(Column column, byte[] utf8, int offset, int length) {
        if (isWanted(column)) {
            visitor.visitJson(column, utf8, offset, length);
        }
    }

    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        if (isWanted(column)) {
            visitor.visitGeometry(column, srid, wkb, offset, length);
        }
    }

    @Override
    public void visitVector(Column column, float[] values) {
        if (isWanted(column)) {
            visitor.visitVector(column, values);
        }
    }

    @Override
    public void visitAmbiguousInteger(Column column, long signed, long unsignedBits) {
        if (isWanted(column)) {
            visitor.visitAmbiguousInteger(column, signed, unsignedBits);
        }
    }

    @Override
    public void visitAmbiguousText(Column column, byte[] bytes, int offset, int length) {
        if (isWanted(column)) {
            visitor.visitAmbiguousText(column, bytes, offset, length);
        }
    }

    @Override
    public void visitJsonEdits(Column column, byte[] utf8, int offset, int length) {
        if (isWanted(column)) {
            visitor.visitJsonEdits(column, utf8, offset, length);
        }
    }

    private boolean isWanted(Column column) {
        return column.name().equals(wanted.name());
    }
}
