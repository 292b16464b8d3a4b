package dev.tailrace.sql.script;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.RoutingVisitor;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.StoredValueVisitor;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.mysql.MySqlLiterals;
import org.jspecify.annotations.Nullable;

/** Turns rows into {@link Literals} that store the very bytes which the rows had. For one thread. */
public final class RowEncoder {
    private final SqlBuffer out;
    private final Visitor visitor;

    /** @param out where the literals are appended */
    public RowEncoder(SqlBuffer out) {
        this.out = out;
        visitor = new Visitor();
    }

    /** An image that the change does not have is left with no columns. */
    public void encode(RowChange change, Literals before, Literals after) {
        visitor.encode(change.before(), before);
        visitor.encode(change.after(), after);
        before.placeIn(out.array());
        after.placeIn(out.array());
    }

    private final class Visitor extends RoutingVisitor implements StoredValueVisitor {
        private final MySqlLiterals literals = new MySqlLiterals(out);
        private Literals image = new Literals();
        private int ended;

        void encode(@Nullable Row row, Literals into) {
            image = into;
            ended = 0;
            image.begin(out.length(), row == null ? 0 : row.table().columns().size());
            if (row != null) {
                row.accept(this);
                endColumnsBefore(image.count());
            }
        }

        private void endColumnsBefore(int column) {
            while (ended < column) {
                image.endColumn(ended++, out.length());
            }
        }

        @Override
        protected ValueVisitor route(Column column) {
            endColumnsBefore(column.index());
            return literals;
        }

        @Override
        public void visitStoredText(Column column, byte[] bytes, int offset, int length) {
            endColumnsBefore(column.index());
            out.put('_').put(column.type().charset()).put(' ');
            literals.visitBytes(column, bytes, offset, length);
        }

        /** MariaDB takes the sign off a zero, but keeps that of a number too small for a FLOAT. */
        @Override
        public void visitFloat(Column column, float value) {
            route(column).visitDouble(column, Float.compare(value, -0f) == 0 ? -1E-300 : value);
        }

        @Override
        public void visitEnumError(Column column) {
            visitLong(column, 0);
        }

        @Override
        public void visitJsonExpression(Column column, String sql) {
            endColumnsBefore(column.index());
            out.put(sql);
        }
    }
}
