package dev.tailrace.engine.rules;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.row.RoutingVisitor;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.Utf8;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import org.jspecify.annotations.Nullable;

/** A view of a row through its table's masks. Values are masked as they are read, on whichever thread that is. */
final class MaskedRow implements Row {
    private final Row row;
    private final MaskedColumns columns;

    MaskedRow(Row row, MaskedColumns columns) {
        this.row = row;
        this.columns = columns;
    }

    @Override
    public Table table() {
        return columns.table;
    }

    @Override
    public void accept(ValueVisitor visitor) {
        row.accept(new Masking(columns, visitor));
    }

    @Override
    public void accept(Column column, ValueVisitor visitor) {
        row.accept(stored(column), new Masking(columns, visitor));
    }

    @Override
    public boolean has(Column column) {
        return row.has(stored(column));
    }

    @Override
    public boolean differs(Column column, Row later) {
        Column stored = stored(column);
        return (columns.masks[stored.index()].keepsApart() && later instanceof MaskedRow masked)
                ? row.differs(stored, masked.row)
                : Row.super.differs(column, later);
    }

    private Column stored(Column shown) {
        return columns.stored.get(shown.index());
    }

    @Override
    public String toString() {
        return toMap().toString();
    }

    private static final class Masking extends RoutingVisitor {
        private final MaskedColumns columns;
        private final ValueVisitor next;

        Masking(MaskedColumns columns, ValueVisitor next) {
            this.columns = columns;
            this.next = next;
        }

        @Override
        protected @Nullable ValueVisitor route(Column column) {
            Mask.Kind kind = columns.masks[column.index()].kind();
            if (kind == Mask.Kind.NONE || kind == Mask.Kind.TRUNCATE) {
                return next;
            }
            if (kind == Mask.Kind.BLANK) {
                next.visitNull(shown(column));
            }
            return kind == Mask.Kind.HASH ? new Hasher(requireNonNull(columns.hashKey), shown(column), next) : null;
        }

        @Override
        protected Column relabel(Column column) {
            // A hash is taken of the value as its own type spells it.
            return columns.masks[column.index()].kind() == Mask.Kind.HASH ? column : shown(column);
        }

        private Column shown(Column column) {
            return requireNonNull(columns.shown[column.index()]);
        }

        @Override
        public void visitText(Column column, byte[] utf8, int offset, int length) {
            Mask mask = columns.masks[column.index()];
            super.visitText(
                    column,
                    utf8,
                    offset,
                    mask.kind() == Mask.Kind.TRUNCATE ? lengthOf(mask.length(), utf8, offset, length) : length);
        }

        @Override
        public void visitBytes(Column column, byte[] bytes, int offset, int length) {
            Mask mask = columns.masks[column.index()];
            super.visitBytes(
                    column,
                    bytes,
                    offset,
                    mask.kind() == Mask.Kind.TRUNCATE ? Math.min(mask.length(), length) : length);
        }

        /** How many bytes the first characters take. */
        private static int lengthOf(int characters, byte[] utf8, int offset, int length) {
            int end = offset + length;
            int at = offset;
            for (int left = characters; left > 0 && at < end; left--) {
                at += Math.max(1, Utf8.lengthAt(utf8, at, end));
            }
            return at - offset;
        }
    }
}
