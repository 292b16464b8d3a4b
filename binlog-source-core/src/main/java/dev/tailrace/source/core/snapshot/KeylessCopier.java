package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.domain.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies a table whose rows cannot be told apart, and so cannot be matched with their changes, or one that cascades keep from being copied in chunks. One SELECT reads it whole,
 * at a moment that is known to lie in a {@linkplain WholeSelect.Window window} of the log. If the window has a change to
 * the table, the attempt is given up. Otherwise the rows are released there, and the first later transaction that changes
 * the table waits until they all are.
 */
final class KeylessCopier implements Copier {
    private static final Logger LOG = LoggerFactory.getLogger(KeylessCopier.class);

    /** How many attempts each method gets before the next is tried. */
    private static final int ATTEMPTS = 10;

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long LOCK_RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final int GROUPS_PER_STEP = 16;

    private record Attempt(WholeSelect select, CompletableFuture<Answer<RowLayout>> answer) {
        /** Null if the attempt ended without one. */
        WholeSelect.@Nullable Window awaitWindow() {
            SelectPool.join(CompletableFuture.anyOf(select.window(), answer));
            return select.window().getNow(null);
        }

        boolean hasFailed() {
            return answer.isDone()
                    && (SelectPool.join(answer).rows() == null
                            || SelectPool.join(answer).failure() != null);
        }
    }

    private final CopyContext context;
    private final TableCopy copy;
    private final SnapshotDefinitions.Guess definition;
    private final Table table;
    private @Nullable Attempt attempt;
    private int failures;
    private long retryAt = System.nanoTime();
    private boolean started;

    /** Whether the rows are released even if the window has changes to the table. */
    private boolean inexact;

    /** The file of the change that spoilt the last attempt. */
    private String spoiltIn = "";

    /** The transaction that waits, which may be costly to go through again. */
    private @Nullable CommittedTransaction waiting;

    KeylessCopier(CopyContext context, TableCopy copy, SnapshotDefinitions.Guess definition) {
        this.context = context;
        this.copy = copy;
        this.definition = definition;
        table = definition.table.ofRows(copy.name);
    }

    @Override
    public TableCopy copy() {
        return copy;
    }

    @Override
    public int held() {
        return attempt == null ? 0 : 1;
    }

    @Override
    public boolean wantsToSelect() {
        return attempt == null && System.nanoTime() - retryAt >= 0;
    }

    @Override
    public void select(Position position, List<StreamItem> items) {
        FilePosition readable = context.readable().await(copy.name, position) ? position.file() : null;
        if (!context.mayLock() && (readable == null || method().locks())) {
            inexact = true;
            items.add(new StreamItem.InexactCopy(copy.name));
            attempt(new WholeSelect(context, table, WholeSelect.Method.QUIET_MOMENT, position.file()));
            return;
        }
        boolean mayAsk = spoiltIn.equals(position.file().file());
        WholeSelect.Method method =
                method() == WholeSelect.Method.ASK && !mayAsk ? WholeSelect.Method.QUIET_MOMENT : method();
        attempt(new WholeSelect(context, table, method, readable));
    }

    private void attempt(WholeSelect select) {
        attempt = new Attempt(
                select, context.pool().submit(queries -> Answer.of(copy.name, queries, () -> select.run(queries))));
    }

    private WholeSelect.Method method() {
        WholeSelect.Method[] methods = WholeSelect.Method.values();
        return methods[Math.min(failures / ATTEMPTS, methods.length - 1)];
    }

    @Override
    public boolean holdsBack(CommittedTransaction next) {
        if (attempt == null || !(next.equals(waiting) || next.mayChange(copy.name))) {
            return false;
        }
        WholeSelect.Window window = attempt.awaitWindow();
        FilePosition start = next.transaction().position();
        if (window == null || attempt.hasFailed() || window.surelyHas(next.transaction())) {
            return false;
        }
        if (start.compareTo(window.to()) >= 0) {
            waiting = next;
            return true;
        }
        if (!inexact) {
            spoiltIn = start.file();
            giveUp();
        }
        return false;
    }

    private void giveUp() {
        boolean locked = requireNonNull(attempt).select.hasLocked();
        close();
        failures++;
        retryAt = System.nanoTime() + (locked ? LOCK_RETRY_NANOS : RETRY_NANOS);
        if (failures == 2 * ATTEMPTS && context.mayLock()) {
            LOG.info(
                    "event=snapshot_locking table={} reason=\"It must be read whole, and is changed without a pause.\"",
                    copy.name);
        } else if (failures == 10 * ATTEMPTS) {
            LOG.warn(
                    "event=snapshot_waiting table={} note=\"It must be read whole, and its writers neither pause nor give way."
                            + " Grant LOCK TABLES on its database, or add a key. It is tried again meanwhile.\"",
                    copy.name);
        }
    }

    @Override
    public boolean hasAnswer() {
        return attempt != null && attempt.answer.isDone();
    }

    @Override
    public boolean hasPassedAnswer(FilePosition here) {
        Attempt attempt = requireNonNull(this.attempt);
        return attempt.hasFailed()
                ? SelectPool.join(attempt.answer).isPassed(here)
                : here.compareTo(requireNonNull(attempt.awaitWindow()).to()) >= 0;
    }

    @Override
    public boolean release(FilePosition here, List<StreamItem> items) {
        Attempt done = requireNonNull(attempt);
        Answer<RowLayout> answer = SelectPool.join(done.answer);
        if (!started && !context.definitions().holds(definition, answer.create())) {
            return false;
        }
        answer.throwIfFailed();
        RowLayout layout = answer.rows();
        if (layout == null) {
            giveUp();
            return true;
        }
        if (!started) {
            started = true;
            copy.begin(List.of(), "", Paging.fingerprintOf(table));
            items.add(context.events().start(copy, table, here));
        }
        RowSpool spool = done.select.spool();
        for (int i = 0; i < GROUPS_PER_STEP && spool.count() > 0; i++) {
            Group group = Group.takeFrom(spool, layout);
            boolean first = copy.rows() == 0;
            copy.advance(null, group.rows.size());
            items.add(context.events().rows(copy, table, group, 0, group.rows.size(), first, spool.count() == 0, here));
        }
        if (spool.count() == 0) {
            items.add(context.events().end(copy, table, here));
        }
        return true;
    }

    private record Group(List<byte[]> rows, RowLayout layout) implements CopyEvents.Rows {
        static Group takeFrom(RowSpool spool, RowLayout layout) {
            Group group = new Group(new ArrayList<>(), layout);
            for (long bytes = 0; bytes < CopyEvents.GROUP_BYTES && spool.count() > 0; ) {
                group.rows.add(spool.take());
                bytes += group.size(group.rows.size() - 1);
            }
            return group;
        }

        @Override
        public Row row(int place) {
            return layout.row(rows.get(place));
        }

        @Override
        public int size(int place) {
            return rows.get(place).length + Chunk.ROW_OVERHEAD;
        }
    }

    @Override
    public long estimatedRows() {
        return started && attempt != null ? copy.rows() + attempt.select.spool().count() : 0;
    }

    @Override
    public void close() {
        if (attempt != null) {
            WholeSelect select = attempt.select;
            select.abandon();
            SelectPool.afterwards(attempt.answer, select.spool()::close);
            attempt = null;
        }
    }
}
