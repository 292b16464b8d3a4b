package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.SnapshotProgress;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies one table, for as long as it keeps its definition and the stream keeps its connection. */
final class Copier {
    private static final int FIRST_LIMIT = 250;

    /** Rows are reported in parts of about this size, each with its own checkpoint, so that none is ever split. */
    private static final int PART_BYTES = 128 << 10;

    final TableCopy copy;
    private final Paging paging;
    private final boolean mariaDb;
    private int limit = FIRST_LIMIT;
    private OptionalLong estimatedRows = OptionalLong.empty();
    private @Nullable Chunk held;

    Copier(TableCopy copy, Paging paging, boolean mariaDb) {
        this.mariaDb = mariaDb;
        this.copy = copy;
        this.paging = paging;
    }

    /** Selects the next chunk, and holds it. */
    void read(TableQueries queries) {
        Set<Key> strays = copy.dueStrays(limit);
        Chunk chunk = new Chunk(paging, strays, strays == null ? limit : strays.size());
        queries.select(strays == null ? paging.selectAfter(copy.cursor(), limit) : paging.selectEach(strays), chunk);
        if (!chunk.fitsDefinition()) {
            throw new DecodeException(
                    "The columns of " + copy.name + " are not those that the log has defined, as after"
                            + " DDL that was not logged. Start the sink afresh"
                            + " with 'tailrace checkpoint set --snapshot'.");
        }
        if (estimatedRows.isEmpty()) {
            // A small table needs no estimate, which would cost the server as much as its rows.
            boolean counted = strays == null && chunk.endsTable();
            estimatedRows = OptionalLong.of(counted ? copy.rows() + chunk.count() : queries.estimateRows(copy.name));
        }
        limit = chunk.nextLimit();
        held = chunk;
    }

    @Nullable
    Chunk held() {
        return held;
    }

    /**
     * Reports what is left of the chunk, which the stream has now caught up with.
     *
     * @param checkpoint stores the copy as it then is with the rows so far
     */
    void deliver(FilePosition here, ChangeListener listener, Runnable checkpoint) {
        Chunk chunk = requireNonNull(held);
        held = null;
        if (chunk.isSpoilt()) {
            return;
        }
        int from = 0;
        do {
            int to = from;
            for (int bytes = 0; to < chunk.count() && bytes < PART_BYTES; to++) {
                bytes += chunk.size(to);
            }
            report(chunk, from, to, here, listener);
            if (chunk.asked == null && to > from) {
                copy.advance(chunk.cursorAt(to - 1), to - from);
            }
            if (to == chunk.count() && chunk.asked != null) {
                chunk.asked.forEach(copy::removeStray);
            } else if (to == chunk.count() && chunk.endsTable()) {
                copy.passLastRow();
            }
            checkpoint.run();
            from = to;
        } while (from < chunk.count());
    }

    private void report(Chunk chunk, int from, int to, FilePosition here, ChangeListener listener) {
        int last = to - 1;
        while (last >= from && chunk.row(last) == null) {
            last--;
        }
        long now = Instant.now().getEpochSecond();
        Transaction part = new Transaction(null, here, 0, now, mariaDb, Transaction.NO_XID);
        long index = 0;
        for (int i = from; i <= last; i++) {
            Row row = chunk.row(i);
            if (row != null) {
                listener.onChange(
                        new RowChange(
                                ChangeType.SNAPSHOT,
                                paging.table(),
                                null,
                                row,
                                null,
                                part,
                                now,
                                index,
                                index++,
                                i == last),
                        chunk.size(i));
            }
        }
    }

    SnapshotProgress progress(int tablesLeft) {
        return new SnapshotProgress(tablesLeft, copy.name, copy.rows(), estimatedRows.orElse(0));
    }
}
