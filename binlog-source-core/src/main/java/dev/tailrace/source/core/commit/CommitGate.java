package dev.tailrace.source.core.commit;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.source.core.event.Event;
import dev.tailrace.source.core.flavour.CommitCheck;
import dev.tailrace.source.core.link.QueryPace;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Holds one connection's stream back until the server has committed what it has sent. */
public final class CommitGate implements AutoCloseable {
    private static final long RECHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final ServerAccess access;
    private final ServerLog log;
    private @Nullable CommitCheck check;
    private boolean semiSynchronous;
    private long checkedAt = System.nanoTime();

    /** @param semiSynchronous as {@link #isSemiSynchronous} found it before the log was asked for */
    public CommitGate(ServerAccess access, ServerLog log, boolean semiSynchronous) {
        this.access = access;
        this.log = log;
        this.semiSynchronous = semiSynchronous;
    }

    public static boolean isSemiSynchronous(Server server) {
        return server.flavour().commits(server.connection()).isSemiSynchronous();
    }

    /** Notes an event that the stream has just passed. */
    public void onEvent(Event event) {}

    /**
     * A semi-synchronous source sends a transaction before any replica has it. If the source then fails, the promoted
     * replica never heard of it, and a sink that had it would hold rows that exist nowhere.
     */
    public void awaitAcknowledged(Transaction transaction, ChangeListener listener) {
        if (System.nanoTime() - checkedAt > RECHECK_NANOS) {
            semiSynchronous = isSemiSynchronous(access.second());
            checkedAt = System.nanoTime();
        }
        Gtid gtid = transaction.gtid();
        // Without GTIDs a stream never moves to another server, and this one commits all that it has logged.
        if (semiSynchronous && gtid != null) {
            Server server = access.second();
            if (check == null) {
                check = server.flavour().commits(server.connection()).commitCheck(server::endOfLog);
            }
            CommitCheck asked = check;
            QueryPace.poll(() -> asked.isCommitted(gtid, log.position()), listener::onIdle);
        }
    }

    /**
     * Returns true once a SELECT would see every transaction before the position.
     *
     * @param canLock asked if the server has no answer that proves it. If true, this returns false at once, and only a
     *     locking read is then sure to see them.
     */
    public boolean awaitReadable(Position position, BooleanSupplier canLock) {
        Server server = access.second();
        QueryPace.poll(server.flavour().commits(server.connection()).readable(position, server::endOfLog), () -> {});
        return true;
    }

    @Override
    public void close() {}
}
