package dev.tailrace.domain.row;

import dev.tailrace.domain.table.Column;
import org.jspecify.annotations.Nullable;

/** Passes each value on to the visitor that is chosen for its column. */
public abstract class RoutingVisitor implements ValueVisitor {
    /** Null to pass the value over. */
    protected abstract @Nullable ValueVisitor route(Column column);

    /** The column under which the value is passed on. */
    protected Column relabel(Column column) {
        return column;
    }

    @Override
    public void visitNull(Column column) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitNull(relabel(column));
        }
    }

    @Override
    public void visitLong(Column column, long value) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitLong(relabel(column), value);
        }
    }

    @Override
    public void visitUnsignedLong(Column column, long bits) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitUnsignedLong(relabel(column), bits);
        }
    }

    @Override
    public void visitFloat(Column column, float value) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitFloat(relabel(column), value);
        }
    }

    @Override
    public void visitDouble(Column column, double value) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitDouble(relabel(column), value);
        }
    }

    @Override
    public void visitDecimal(Column column, long unscaled) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitDecimal(relabel(column), unscaled);
        }
    }

    @Override
    public void visitWideDecimal(Column column, byte[] ascii, int offset, int length) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitWideDecimal(relabel(column), ascii, offset, length);
        }
    }

    @Override
    public void visitDate(Column column, int year, int month, int day) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitDate(relabel(column), year, month, day);
        }
    }

    @Override
    public void visitDateTime(
            Column column, int year, int month, int day, int hour, int minute, int second, int micros) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitDateTime(relabel(column), year, month, day, hour, minute, second, micros);
        }
    }

    @Override
    public void visitTimestamp(Column column, long epochSecond, int micros) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitTimestamp(relabel(column), epochSecond, micros);
        }
    }

    @Override
    public void visitTime(Column column, long micros) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitTime(relabel(column), micros);
        }
    }

    @Override
    public void visitText(Column column, byte[] utf8, int offset, int length) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitText(relabel(column), utf8, offset, length);
        }
    }

    @Override
    public void visitSet(Column column, long members) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitSet(relabel(column), members);
        }
    }

    @Override
    public void visitBytes(Column column, byte[] bytes, int offset, int length) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitBytes(relabel(column), bytes, offset, length);
        }
    }

    @Override
    public void visitJson(Column column, byte[] utf8, int offset, int length) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitJson(relabel(column), utf8, offset, length);
        }
    }

    @Override
    public void visitGeometry(Column column, long srid, byte[] wkb, int offset, int length) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitGeometry(relabel(column), srid, wkb, offset, length);
        }
    }

    @Override
    public void visitVector(Column column, float[] values) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitVector(relabel(column), values);
        }
    }

    @Override
    public void visitAmbiguousInteger(Column column, long signed, long unsignedBits) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitAmbiguousInteger(relabel(column), signed, unsignedBits);
        }
    }

    @Override
    public void visitAmbiguousText(Column column, byte[] bytes, int offset, int length) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitAmbiguousText(relabel(column), bytes, offset, length);
        }
    }

    @Override
    public void visitJsonEdits(Column column, byte[] utf8, int offset, int length) {
        ValueVisitor visitor = route(column);
        if (visitor != null) {
            visitor.visitJsonEdits(relabel(column), utf8, offset, length);
        }
    }
}
