package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.BinaryRows;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Table;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One attempt to select a whole table at a known place in the log, as a thread of the pool runs it. */
final class WholeSelect implements BinaryRows {
    /** How to find that place, from the least to the most intrusive. */
    enum Method {
        /** Select, and see whether the log has a change to the table about then. */
        QUIET_MOMENT,
        /** Ask the server, which MariaDB allows for InnoDB. Failing that, as above. */
        ASK,
        /** Hold up the table's writers while the end of the log is asked for. Failing that, as the first. */
        LOCK,
        /** The same, but for InnoDB by locking its rows, which nothing gets by. */
        LOCK_ROWS;

        boolean locks() {
            return this == LOCK || this == LOCK_ROWS;
        }
    }

    /**
     * The rows have the changes of each transaction that starts before {@code from}, and of none from {@code to} on.
     *
     * @param exceptXa whether that is unknown of XA transactions before {@code to}
     */
    record Window(FilePosition from, FilePosition to, boolean exceptXa) {
        Window(FilePosition from, FilePosition to) {
            this(from, to, false);
        }

        boolean surelyHas(Transaction transaction) {
            return transaction.position().compareTo(from) < 0 && !(exceptXa && transaction.xid() == Transaction.NO_XID);
        }
    }

    private final CopyContext context;
    private final Table table;
    private final Set<String> unwanted;
    private final Method method;

    private final CompletableFuture<Window> window = new CompletableFuture<>();
    private final RowSpool spool;
    private @Nullable RowLayout layout;
    private @Nullable FilePosition readable;
    private boolean paced;
    private volatile boolean hasLocked;
    private volatile boolean abandoned;

    /** @param readable all before this can be read; null if the server has no proof, so that it takes a lock */
    WholeSelect(CopyContext context, Table table, Method method, @Nullable FilePosition readable) {
        this.context = context;
        this.table = table;
        unwanted = context.events().plan().rules().unwantedColumns(table);
        this.method = readable == null ? Method.LOCK_ROWS : method;
        this.readable = readable;
        spool = new RowSpool(context.spillFolder());
    }

    /** Completes early in a SELECT, and perhaps never if that fails. */
    CompletableFuture<Window> window() {
        return window;
    }

    RowSpool spool() {
        return spool;
    }

    /** Whether it has held up the writers, or tried to. */
    boolean hasLocked() {
        return hasLocked;
    }

    void abandon() {
        abandoned = true;
    }

    /** The layout of the spooled rows, or null if the attempt came to nothing. */
    @Nullable
    RowLayout run(TableQueries queries) {
        Engine engine = queries.engineOf(table.name());
        // Other engines lock the table for as long as the SELECT lasts, so theirs is not drawn out.
        paced = engine == Engine.INNODB;
        try {
            if (engine == Engine.INNODB) {
                openView(queries);
            } else if (method.locks() && !abandoned && queries.lockTable(table.name())) {
                hasLocked = true;
                fixAt(queries.endOfLog());
            } else if (engine == Engine.CONCURRENT_INSERTS) {
                readable = queries.endOfLog();
                queries.awaitInserts(table.name());
            }
            if (abandoned || (!window.isDone() && readable == null)) {
                return null;
            }
            if (!queries.select(ChunkSql.wantedColumns(table, unwanted), this) && layout != null) {
                return null;
            }
        } catch (ServerErrorException e) {
            throw queries.withoutValues(e, table.name());
        } finally {
            queries.releaseLocks();
        }
        if (layout == null) {
            throw RowLayout.misfit(table);
        }
        closeWindow();
        return layout;
    }

    private void openView(TableQueries queries) {
        if (method.locks() && !abandoned && context.pool().withAnother(locker -> openViewUnderLock(queries, locker))) {
            return;
        }
        queries.openReadView();
        FilePosition exact = method == Method.ASK && readable != null ? queries.positionOfReadView(readable) : null;
        if (exact != null) {
            fixAt(exact);
        } else if (readable != null) {
            window.complete(new Window(readable, queries.endOfLog()));
        }
    }

    /** A writer keeps its locks until its commit is visible, and cannot log the next without them. */
    private boolean openViewUnderLock(TableQueries queries, TableQueries locker) {
        hasLocked = true;
        try (locker) {
            // A table's lock is had at once, but a cascade or a prepared XA transaction may get by it.
            List<ForeignKey> keys = table.details().foreignKeys();
            boolean wholeTable = method == Method.LOCK
                    && keys != null
                    && keys.stream().noneMatch(ForeignKey::cascades)
                    && locker.lockTable(table.name());
            if (!wholeTable && (abandoned || !locker.lockEveryRow(table.name()))) {
                return false;
            }
            queries.openReadView();
            FilePosition end = locker.endOfLog();
            window.complete(new Window(end, end, wholeTable));
        }
        return true;
    }

    private void fixAt(FilePosition position) {
        window.complete(new Window(position, position));
    }

    /** Without a read view, the SELECT's moment is over once it has sent a row. */
    private void closeWindow() {
        if (!window.isDone()) {
            window.complete(new Window(requireNonNull(readable), context.pool().withAnother(TableQueries::endOfLog)));
        }
    }

    @Override
    public void onColumns(int[] types) {
        layout = RowLayout.of(table, unwanted, types);
    }

    @Override
    public boolean onRow(byte[] row) {
        if (abandoned || layout == null) {
            return false;
        }
        closeWindow();
        spool.add(row);
        if (paced) {
            context.pace().awaitTurn(row.length + Chunk.ROW_OVERHEAD);
        }
        return true;
    }
}
