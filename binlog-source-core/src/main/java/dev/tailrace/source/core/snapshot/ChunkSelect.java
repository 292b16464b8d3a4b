package dev.tailrace.source.core.snapshot;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import dev.tailrace.client.ServerErrorException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT of a table with a key, as a thread of the pool runs it. Immutable but for {@link #end}.
 *
 * @param cursor it takes the rows after this key; null stands before the first row
 * @param movedRows it takes the rows with these keys instead, unless null
 * @param inRanges whether the server must not be asked to sort the rows
 * @param bounded whether to find its last key first, so that the next SELECT can start meanwhile
 * @param locking whether to take a shared lock on its rows
 * @param end completes with the next SELECT's cursor, unless there is to be none
 */
record ChunkSelect(
        ChunkSql sql,
        @Nullable RowKey cursor,
        @Nullable Set<RowKey> movedRows,
        int limit,
        boolean inRanges,
        boolean bounded,
        boolean locking,
        CompletableFuture<RowKey> end) {
    /** Null if another transaction has locked one of its rows. */
    @Nullable
    Chunk run(TableQueries queries) {
        try {
            return run(queries, inRanges);
        } catch (ServerErrorException e) {
            throw queries.withoutValues(e, paging().table().name());
        }
    }

    private @Nullable Chunk run(TableQueries queries, boolean unordered) {
        try {
            Chunk chunk = select(queries, unordered);
            if (chunk != null && requireFit(chunk).hasSuccessor()) {
                end.complete(chunk.end());
            }
            return chunk;
        } catch (ServerErrorException e) {
            if (e.code() != ErrorCode.ER_OUT_OF_SORTMEMORY || unordered) {
                throw e;
            }
            return run(queries, true); // MySQL sorts whole rows, JSON and all. For ranges it sorts only keys.
        }
    }

    private @Nullable Chunk select(TableQueries queries, boolean unordered) {
        RowKey boundary = movedRows == null && (unordered || bounded) ? findBoundary(queries) : null;
        if (boundary != null) {
            end.complete(boundary);
        }
        Chunk chunk;
        String select;
        if (movedRows != null) {
            chunk = Chunk.movedRows(paging(), movedRows);
            select = sql.each(movedRows);
        } else if (unordered) {
            chunk = Chunk.range(paging(), boundary, limit);
            select = sql.range(cursor, boundary);
        } else {
            // There is room for the rows that have been inserted since the boundary was found.
            int most = boundary == null ? limit : limit + limit / 2 + 1;
            chunk = Chunk.page(paging(), boundary, most);
            select = sql.page(cursor, boundary, most);
        }
        if (locking) {
            return queries.selectLocking(select, chunk) ? chunk : null;
        }
        queries.select(select, chunk);
        return chunk;
    }

    /** Null if the rest of the table fits in one chunk. */
    private @Nullable RowKey findBoundary(TableQueries queries) {
        Chunk keys = Chunk.page(paging().keyAlone(), null, 1);
        queries.select(sql.boundary(cursor, limit), keys);
        return requireFit(keys).count() == 0 ? null : keys.cursorAt(0);
    }

    private Chunk requireFit(Chunk chunk) {
        if (!chunk.fitsDefinition()) {
            throw RowLayout.misfit(paging().table());
        }
        return chunk;
    }

    private Paging paging() {
        return sql.paging();
    }
}
