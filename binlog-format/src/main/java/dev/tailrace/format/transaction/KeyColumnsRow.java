package dev.tailrace.format.transaction;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.util.List;

/** A filtered parent's row, of which a mirror may see only the columns that foreign keys point at. */
final class KeyColumnsRow implements Row {
    private final Row row;
    private final List<Column> columns;

    KeyColumnsRow(Row row, List<Column> columns) {
        this.row = row;
        this.columns = columns;
    }

    @Override
    public Table table() {
        return row.table();
    }

    @Override
    public void accept(ValueVisitor visitor) {
        columns.forEach(column -> row.accept(column, visitor));
    }

    @Override
    public boolean has(Column column) {
        return columns.contains(column) && row.has(column);
    }

    @Override
    public boolean differs(Column column, Row later) {
        return has(column) && row.differs(column, later instanceof KeyColumnsRow other ? other.row : later);
    }
}
