package dev.tailrace.source.core.stream;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.format.transaction.LogContext;
import dev.tailrace.source.core.check.StartGate;
import dev.tailrace.source.core.commit.CommitGate;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks a server, on a second connection, what its log does not show: whether a transaction that it has sent is
 * committed yet, and whether an idle log is still the live one. Outside semi-synchronous replication that takes about
 * one query a second.
 */
final class ServerWatch implements LogContext, AutoCloseable {

    private final ServerAccess access;
    private final ServerLog log;
    private final ChangeListener listener;
    private final @Nullable Skip skip;
    private final CommitGate commits;
    private @Nullable FilePosition strandedAt;

    ServerWatch(ServerAccess access, ServerLog log, CommitGate commits, @Nullable Skip skip, ChangeListener listener) {
        this.access = access;
        this.log = log;
        this.commits = commits;
        this.skip = skip;
        this.listener = listener;
    }

    @Override
    public Dialect writer() {
        return log.writer();
    }

    @Override
    public FilePosition here() {
        return log.position();
    }

    @Override
    public boolean admit(Transaction transaction) {
        commits.awaitAcknowledged(transaction, listener);
        listener.onTransaction(transaction);
        if (skip != null && skip.id().equals(transaction.id())) {
            listener.onCheckpointEntry(skip.toRemoval());
            return false;
        }
        return true;
    }

    @Override
    public String wayPast(Transaction transaction) {
        return "To go on without this transaction, run 'tailrace checkpoint skip -c FILE SINK " + transaction.id()
                + "'.";
    }

    /** After a reset, a server can go on sending heartbeats from a file that is gone, and never another change. */
    void onHeartbeat() {
        FilePosition here = log.position();
        boolean stranded = !beside().endOfLog().equals(here);
        // Once may be a commit that is on its way.
        if (stranded && here.equals(strandedAt)) {
            throw new TransientException(
                    "The log that " + beside().address() + " sends has stopped following the one that it writes.");
        }
        strandedAt = stranded ? here : null;
        if (!stranded) {
            listener.onEndOfLog(new Position(null, here, beside().identity()));
        }
        Finding unlogged = beside().replication().unloggedUpdates();
        if (unlogged != null) {
            throw StartGate.refusal(beside(), List.of(unlogged));
        }
    }

    private Server beside() {
        return access.second();
    }

    @Override
    public void close() {
        access.closeSecond();
    }
}
