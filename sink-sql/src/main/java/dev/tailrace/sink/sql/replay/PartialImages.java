package dev.tailrace.sink.sql.replay;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.sql.DefaultRow;
import java.util.List;

/** What one table's row images leave out, under {@code binlog_row_image = MINIMAL} or {@code NOBLOB}, and on MariaDB 11. */
final class PartialImages {
    private final Table table;
    private final DefaultRow defaults;
    private final List<Column> mayChangeUnlogged;

    PartialImages(Table table) {
        this.table = table;
        defaults = new DefaultRow(table);
        TableDetails details = table.details();
        mayChangeUnlogged = table.columns().stream()
                .filter(column -> {
                    ColumnDetails.ValueSource source =
                            details.column(column.name()).source();
                    return table.omitsGeneratedColumns()
                            && (source.isGenerated() || source == ColumnDetails.ValueSource.UNKNOWN);
                })
                .toList();
    }

    @SuppressWarnings("ReferenceEquality") // Equal tables may have other defaults.
    boolean isFor(Table other) {
        return other == table;
    }

    /** Whether the images say which row has changed. */
    boolean locates(RowChange change) {
        Row before = change.before();
        if (before == null) {
            Row after = requireNonNull(change.after());
            return table.primaryKey().stream().allMatch(column -> after.has(column) || defaults.knows(column));
        }
        return table.primaryKey().isEmpty()
                ? before.isWhole()
                : table.primaryKey().stream().allMatch(before::has);
    }

    /** Whether they also say all that has become of it. */
    boolean suffice(RowChange change) {
        Row after = change.after();
        if (after == null || !locates(change)) {
            return locates(change);
        }
        return change.before() == null
                ? table.columns().stream().allMatch(column -> after.has(column) || defaults.knows(column))
                : mayChangeUnlogged.stream().allMatch(after::has);
    }

    /** An inserted row, with the defaults of the columns that the statement left out. */
    Row complete(Row inserted) {
        return inserted.over(defaults);
    }
}
