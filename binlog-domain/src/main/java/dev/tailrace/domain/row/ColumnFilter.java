package dev.tailrace.domain.row;

import dev.tailrace.domain.table.Column;
import org.jspecify.annotations.Nullable;

/** Passes on one column's value, for a row that can only push them all. */
final class ColumnFilter extends RoutingVisitor {
    private final Column wanted;
    private final ValueVisitor visitor;

    ColumnFilter(Column wanted, ValueVisitor visitor) {
        this.wanted = wanted;
        this.visitor = visitor;
    }

    @Override
    protected @Nullable ValueVisitor route(Column column) {
        return column.name().equals(wanted.name()) ? visitor : null;
    }
}
