package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.CopyPart;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.stream.SnapshotRows;
import dev.tailrace.domain.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes the events of copies, each group with the plan's checkpoint entries as they are once the sink has it. */
record CopyEvents(SnapshotPlan plan, boolean mariaDb) {
    /** Rows come in groups of about this size, each with its own checkpoint, so that none is ever split. */
    static final int GROUP_BYTES = 128 << 10;

    /** Rows by their place. */
    interface Rows {
        /** Null if the row was dropped. */
        @Nullable
        Row row(int place);

        int size(int place);
    }

    SnapshotRows start(TableCopy copy, Table table, FilePosition here) {
        plan.noteChange(copy);
        return marker(ChangeType.SNAPSHOT_START, table, here);
    }

    /** The copy must have been advanced past the rows, which may be its first, its last, or both. */
    SnapshotRows rows(
            TableCopy copy, Table table, Rows rows, int from, int to, boolean first, boolean last, FilePosition here) {
        plan.noteChange(copy);
        Transaction group = transactionAt(here, new CopyPart(first, last, last && plan.tablesLeft() == 1));
        return new SnapshotRows(
                changes -> {
                    long index = 0;
                    for (int place = from; place < to; place++) {
                        Row row = rows.row(place);
                        if (row != null) {
                            changes.accept(
                                    new RowChange(
                                            ChangeType.SNAPSHOT,
                                            table,
                                            null,
                                            row,
                                            null,
                                            group,
                                            group.commitTime(),
                                            index,
                                            index++,
                                            false),
                                    rows.size(place));
                        }
                    }
                },
                plan.drainEntries());
    }

    SnapshotRows end(TableCopy copy, Table table, FilePosition here) {
        CompletableFuture<Void> stored = plan.complete(copy);
        SnapshotRows end = copy.isRepair() ? none() : marker(ChangeType.SNAPSHOT_END, table, here);
        return new SnapshotRows(end.rows(), end.entries(), stored);
    }

    /** For a repair, which has no markers, since they would make the sink drop every other row. */
    SnapshotRows deletion(Row key, FilePosition here) {
        Transaction own = transactionAt(here, CopyPart.MIDDLE);
        RowChange delete =
                new RowChange(ChangeType.DELETE, key.table(), key, null, null, own, own.commitTime(), 0, 0, false);
        return new SnapshotRows(changes -> changes.accept(delete, Chunk.ROW_OVERHEAD), List.of());
    }

    /** For a change of the plan alone. */
    SnapshotRows none() {
        return new SnapshotRows(changes -> {}, plan.drainEntries());
    }

    private SnapshotRows marker(ChangeType type, Table table, FilePosition here) {
        SnapshotMarker marker = new SnapshotMarker(type, table, transactionAt(here, CopyPart.MIDDLE), false);
        int size = 256 + 160 * table.columns().size();
        return new SnapshotRows(changes -> changes.accept(marker, size), plan.drainEntries());
    }

    private Transaction transactionAt(FilePosition here, CopyPart part) {
        return new Transaction(null, here, 0, Instant.now().getEpochSecond(), mariaDb, Transaction.NO_XID, part);
    }
}
