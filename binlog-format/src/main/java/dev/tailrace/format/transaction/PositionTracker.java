package dev.tailrace.format.transaction;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.format.history.TableHistory;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the position of the last whole transaction, and reports it with the table history that goes with it. */
public final class PositionTracker {
    private final String server;
    private final LogContext log;
    private final TableHistory history;
    private final ChangeListener listener;
    private Position position;
    private @Nullable Consumer<Transaction> observer;

    /** @param server whose log is being read, which need not be the one that the start came from */
    public PositionTracker(
            Position start, String server, LogContext log, TableHistory history, ChangeListener listener) {
        this.position = start;
        this.server = server;
        this.log = log;
        this.history = history;
        this.listener = listener;
    }

    public Position position() {
        return position;
    }

    /** Tells the observer of each transaction, in time for its checkpoint entries to go with the position after it. */
    public void observe(Consumer<Transaction> next) {
        observer = next;
    }

    /** Reports the position at the head of a file. It moves there, so that a quiet stream outlives a purge. */
    public void followIntoFile() {
        FilePosition here = log.here();
        if (server.equals(position.server())
                && !here.file().equals(position.file().file())
                && here.compareTo(position.file()) > 0) {
            position = new Position(position.gtids(), new FilePosition(here.file(), FilePosition.FIRST_EVENT), server);
        }
        report();
    }

    void movePast(Transaction transaction) {
        FilePosition here = log.here();
        history.reached(here);
        GtidPosition gtids = position.gtids();
        Gtid gtid = transaction.gtid();
        position = new Position(gtids == null || gtid == null ? gtids : gtids.with(gtid), here, server);
        if (observer != null) {
            observer.accept(transaction);
        }
        report();
    }

    public void report() {
        List<CheckpointEntry> entries = history.drainEntries();
        if (!entries.isEmpty()) {
            entries.forEach(listener::onCheckpointEntry);
        }
        listener.onPosition(position);
    }
}
