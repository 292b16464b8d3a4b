package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.domain.table.Table;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Copies a table with a key, in chunks. For each:
 *
 * <ol>
 *   <li>wait until all that the stream has passed can be read;
 *   <li>select the chunk, which thus shows some moment from here to the end of the log, and check its definition;
 *   <li>note that end, the high watermark. The stream goes on meanwhile, and each row that it changes is dropped;
 *   <li>once it is past the high watermark, release the rest, which are the same at every one of those moments.
 * </ol>
 *
 * So a snapshot row is the row as it is at its place in the stream, and never lands on a newer one. Where the server
 * cannot prove the first step, the SELECT takes shared locks, which an uncommitted change would block.
 */
final class KeyedCopier implements Copier {
    private static final int FIRST_LIMIT = 250;
    private static final int FEWEST_ROWS = 50;
    private static final int MOST_VOIDED_IN_A_ROW = 50;
    private static final long LOCK_RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final CopyContext context;
    private final TableCopy copy;
    private final SnapshotDefinitions.Guess definition;
    private final ChunkSql sql;
    private final Table table;
    private final Deque<HeldChunk> chunks = new ArrayDeque<>();
    private boolean inRanges;
    private boolean isLarge;
    private boolean metCascade;
    private int voidedInARow;
    private int limit = FIRST_LIMIT;
    private long retryAt = System.nanoTime();
    private volatile long estimatedRows = -1;

    KeyedCopier(CopyContext context, TableCopy copy, SnapshotDefinitions.Guess definition, ChunkSql sql) {
        this.context = context;
        this.copy = copy;
        this.definition = definition;
        this.sql = sql;
        table = sql.paging().table();
        inRanges = sql.order().needsRanges();
    }

    @Override
    public TableCopy copy() {
        return copy;
    }

    @Override
    public int held() {
        return chunks.size();
    }

    @Override
    public boolean wantsToSelect() {
        HeldChunk last = chunks.peekLast();
        return last == null
                ? System.nanoTime() - retryAt >= 0
                : isLarge && last.select.end().isDone() && !last.select.locking() && !copy.hasMovedRowsDue();
    }

    @Override
    public void select(Position position, List<StreamItem> items) {
        boolean proved = context.readable().await(copy.name, position);
        boolean locking = !proved && context.mayLock();
        if (!proved && !locking) {
            items.add(new StreamItem.InexactCopy(copy.name));
        }
        if (!copy.hasBegun() && !copy.beginRepair(sql.paging(), sql.order().description())) {
            // Before the SELECT, because a row that a change overtakes is written by that change alone.
            copy.begin(
                    sql.paging().keyNames(),
                    sql.order().description(),
                    sql.paging().fingerprint());
            items.add(context.events().start(copy, table, position.file()));
        }
        HeldChunk last = chunks.peekLast();
        int rows = context.pace().chunkRows(limit);
        ChunkSelect select = new ChunkSelect(
                sql,
                last == null ? copy.cursor() : last.select.end().join(),
                last == null ? copy.dueMovedRows(rows) : null,
                rows,
                inRanges,
                isLarge && !locking && context.pool().threads() > 1,
                locking,
                new CompletableFuture<>());
        SelectPool.afterwards(select.end(), context.pool()::wake);
        long copied = copy.rows();
        chunks.add(new HeldChunk(
                select,
                context.pool().submit(queries -> Answer.of(copy.name, queries, () -> run(select, copied, queries)))));
    }

    /** On a thread of the pool. */
    private @Nullable Chunk run(ChunkSelect select, long copied, TableQueries queries) {
        if (select.cursor() == null && Engine.named(definition.table.engine()) == Engine.CONCURRENT_INSERTS) {
            queries.awaitInserts(copy.name); // Those before the copy's start are in no event after it.
        }
        long askedAt = System.nanoTime();
        Chunk chunk = select.run(queries);
        if (chunk != null) {
            context.pace().charge(askedAt, chunk.count(), chunk.bytes());
            if (estimatedRows < 0) {
                // A small table needs no estimate, which would cost the server as much as its rows.
                estimatedRows = chunk.endsTable() ? copied + chunk.count() : queries.estimateRows(copy.name);
            }
        }
        return chunk;
    }

    @Override
    public boolean hasAnswer() {
        return !chunks.isEmpty() && chunks.element().hasArrived();
    }

    @Override
    public boolean hasPassedAnswer(FilePosition here) {
        return chunks.element().await().isPassed(here);
    }

    @Override
    public boolean release(FilePosition here, List<StreamItem> items) {
        HeldChunk held = chunks.remove();
        Answer<Chunk> answer = held.await();
        if (!context.definitions().holds(definition, answer.create())) {
            return false;
        }
        answer.throwIfFailed();
        Chunk chunk = answer.rows();
        if (chunk == null) {
            limit = Math.max(1, held.select.limit() / 2);
            retryAt = System.nanoTime() + LOCK_RETRY_NANOS;
        } else {
            learnFrom(chunk, held.select);
            if (!chunk.isSpoilt()) {
                addGroups(chunk, here, items);
            }
        }
        // The chunks behind began where this one was meant to end.
        if (!chunks.isEmpty() && !Objects.equals(chunks.element().select.cursor(), copy.cursor())) {
            chunks.clear();
        }
        return true;
    }

    private void learnFrom(Chunk chunk, ChunkSelect select) {
        int fitting = chunk.nextLimit(context.pace().chunkBytes());
        // The longer a SELECT takes, the likelier it is to meet a lock or a cascade.
        limit = select.locking() || metCascade ? Math.min(2 * select.limit(), fitting) : fitting;
        inRanges |= chunk.unordered;
        isLarge = true;
        voidedInARow = 0;
    }

    private void addGroups(Chunk chunk, FilePosition here, List<StreamItem> items) {
        copy.noteColumns(sql.paging().fingerprint());
        // One transaction each, so that no batch is cut among them. The rows that the source does have follow.
        chunk.askedAndUnchanged()
                .map(copy::extraRow)
                .filter(Objects::nonNull)
                .forEach(image -> items.add(context.events().deletion(image, here)));
        int from = 0;
        do {
            // No cursor can stand inside a range.
            int to = chunk.unordered ? chunk.count() : from;
            for (int bytes = 0; to < chunk.count() && bytes < CopyEvents.GROUP_BYTES; to++) {
                bytes += chunk.size(to);
            }
            boolean first = copy.rows() == 0 && chunk.asked == null;
            advance(chunk, from, to);
            items.add(context.events().rows(copy, table, chunk, from, to, first, copy.isComplete(), here));
            from = to;
        } while (from < chunk.count());
        if (copy.isComplete()) {
            items.add(context.events().end(copy, table, here));
        }
    }

    private void advance(Chunk chunk, int from, int to) {
        boolean whole = to == chunk.count();
        if (chunk.asked != null) {
            if (whole) {
                chunk.asked.forEach(copy::removeMovedRow);
            }
        } else if (whole && chunk.endsTable()) {
            copy.passLastRow(to - from);
        } else {
            copy.advance(whole ? chunk.end() : chunk.cursorAt(to - 1), to - from);
        }
    }

    @Override
    public boolean survivesCascade() {
        if (!chunks.isEmpty()) {
            limit = Math.max(FEWEST_ROWS, chunks.element().select.limit() / 2);
            metCascade = true;
            chunks.clear();
            voidedInARow++;
        }
        return voidedInARow < MOST_VOIDED_IN_A_ROW;
    }

    Collection<HeldChunk> chunks() {
        return chunks;
    }

    @Override
    public long estimatedRows() {
        return Math.max(0, estimatedRows);
    }

    @Override
    public void close() {
        chunks.clear();
    }
}
