package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.stream.SnapshotProgress;
import dev.tailrace.domain.stream.SnapshotRows;
import dev.tailrace.schema.definition.DeclaredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies one table, for as long as it keeps its definition and the stream keeps its connection. */
final class ChunkSelector {
    private static final int FIRST_LIMIT = 250;

    /** Rows are reported in parts of about this size, each with its own checkpoint, so that none is ever split. */
    private static final int PART_BYTES = 128 << 10;

    final TableCopy copy;
    final DeclaredTable definition;
    private final Paging paging;
    private final ChunkSql sql;
    private final String columns;
    private boolean inRanges;
    private int limit = FIRST_LIMIT;
    private OptionalLong estimatedRows = OptionalLong.empty();
    private @Nullable Chunk held;

    ChunkSelector(TableCopy copy, DeclaredTable definition, ChunkSql sql) {
        this.copy = copy;
        this.definition = definition;
        this.sql = sql;
        paging = sql.paging();
        columns = paging.fingerprint();
        inRanges = sql.order().needsRanges();
    }

    /**
     * Selects the next chunk, and holds it.
     *
     * @param locking whether to take a shared lock on its rows
     * @return false if another transaction has locked one of them, so that nothing is held
     */
    boolean read(TableQueries queries, boolean locking) {
        Chunk chunk;
        try {
            chunk = select(queries, locking);
        } catch (ServerErrorException e) {
            if (e.code() != ErrorCode.ER_OUT_OF_SORTMEMORY || inRanges) {
                throw queries.withoutValues(e, copy.name);
            }
            inRanges = true; // MySQL sorts whole rows, JSON and all. For ranges it sorts only keys.
            return read(queries, locking);
        }
        if (chunk == null) {
            limit = Math.max(1, limit / 2);
            return false;
        }
        requireFit(chunk);
        if (estimatedRows.isEmpty()) {
            // A small table needs no estimate, which would cost the server as much as its rows.
            estimatedRows =
                    OptionalLong.of(chunk.endsTable() ? copy.rows() + chunk.count() : queries.estimateRows(copy.name));
        }
        // The larger a locking read, the likelier it is to meet a lock.
        limit = locking ? Math.min(2 * limit, chunk.nextLimit()) : chunk.nextLimit();
        held = chunk;
        return true;
    }

    private @Nullable Chunk select(TableQueries queries, boolean locking) {
        Set<RowKey> movedRows = copy.dueMovedRows(limit);
        Chunk chunk;
        String select;
        if (movedRows != null) {
            chunk = Chunk.movedRows(paging, movedRows);
            select = sql.each(movedRows);
        } else if (inRanges) {
            chunk = Chunk.range(paging, nextBoundary(queries), limit);
            select = sql.range(copy.cursor(), chunk.boundary);
        } else {
            chunk = Chunk.page(paging, limit);
            select = sql.page(copy.cursor(), limit);
        }
        if (locking) {
            return queries.selectLocking(select, chunk) ? chunk : null;
        }
        queries.select(select, chunk);
        return chunk;
    }

    /** Null if the rest of the table fits in one chunk. */
    private @Nullable RowKey nextBoundary(TableQueries queries) {
        Chunk keys = Chunk.page(paging.keyAlone(), 1);
        queries.select(sql.boundary(copy.cursor(), limit), keys);
        requireFit(keys);
        return keys.count() == 0 ? null : keys.cursorAt(0);
    }

    private void requireFit(Chunk chunk) {
        if (!chunk.fitsDefinition()) {
            throw new DecodeException("The server sends the columns of " + copy.name
                    + " in other types than its definition names. Exclude the table.");
        }
    }

    /** Whether the sink has earlier rows of this copy under other columns, and has had no DDL to apply to them. */
    boolean contradictsEarlierRows() {
        return copy.hasRowsUnderOther(columns);
    }

    @Nullable
    Chunk held() {
        return held;
    }

    /**
     * What is left of the chunk, which the stream has now caught up with.
     *
     * @param part the transaction to put the rows in
     * @param checkpoint gives the entries for the copy as it then is
     */
    List<SnapshotRows> release(Supplier<Transaction> part, Supplier<List<CheckpointEntry>> checkpoint) {
        Chunk chunk = requireNonNull(held);
        held = null;
        List<SnapshotRows> parts = new ArrayList<>();
        if (chunk.isSpoilt()) {
            return parts;
        }
        copy.noteColumns(columns);
        int from = 0;
        do {
            // No cursor can stand inside a range.
            int to = chunk.unordered ? chunk.count() : from;
            for (int bytes = 0; to < chunk.count() && bytes < PART_BYTES; to++) {
                bytes += chunk.size(to);
            }

            if (chunk.unordered) {
                copy.advance(chunk.boundary, to);
            } else if (chunk.asked == null && to > from) {
                copy.advance(chunk.cursorAt(to - 1), to - from);
            }
            if (to == chunk.count() && chunk.asked != null) {
                chunk.asked.forEach(copy::removeMovedRow);
            } else if (to == chunk.count() && chunk.endsTable()) {
                copy.passLastRow();
            }
            parts.add(new SnapshotRows(rowsOf(chunk, from, to, part.get()), checkpoint.get()));
            from = to;
        } while (from < chunk.count());
        return parts;
    }

    private Consumer<ChangeConsumer> rowsOf(Chunk chunk, int from, int to, Transaction part) {
        return changes -> {
            long index = 0;
            for (int i = from; i < to; i++) {
                Row row = chunk.row(i);
                if (row != null) {
                    changes.accept(
                            new RowChange(
                                    ChangeType.SNAPSHOT,
                                    paging.table(),
                                    null,
                                    row,
                                    null,
                                    part,
                                    part.commitTime(),
                                    index,
                                    index++,
                                    false),
                            chunk.size(i));
                }
            }
        };
    }

    SnapshotProgress progress(int tablesLeft) {
        return new SnapshotProgress(tablesLeft, copy.name, copy.rows(), estimatedRows.orElse(0));
    }
}
