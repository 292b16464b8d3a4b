package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several partial images of a row as one. Unlike {@link Row#over}, it stays flat however many there are. */
final class MergedRow implements Row {
    private final Table table;
    private final List<@Nullable Row> latest = new ArrayList<>();

    MergedRow(Row later, Row earlier) {
        table = later.table();
        for (Column column : table.columns()) {
            latest.add(
                    later.has(column)
                            ? later
                            : earlier instanceof MergedRow merged
                                    ? merged.latest.get(column.index())
                                    : earlier.has(column) ? earlier : null);
        }
    }

    @Override
    public Table table() {
        return table;
    }

    @Override
    public void accept(ValueVisitor visitor) {
        table.columns().forEach(column -> accept(column, visitor));
    }

    @Override
    public void accept(Column column, ValueVisitor visitor) {
        Row image = latest.get(column.index());
        if (image != null) {
            image.accept(column, visitor);
        }
    }

    @Override
    public boolean has(Column column) {
        return latest.get(column.index()) != null;
    }
}
