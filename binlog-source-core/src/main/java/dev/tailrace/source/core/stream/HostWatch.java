package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.format.transaction.PositionTracker;
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.flavour.Replication;
import dev.tailrace.source.core.hosts.HostDecision;
import dev.tailrace.source.core.hosts.HostPolicy;
import dev.tailrace.source.core.hosts.HostStatus;
import dev.tailrace.source.core.hosts.Peers;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;

/** Looks at the followed server and its peers about once a heartbeat, on the reading thread, and acts on the verdict. */
final class HostWatch implements AutoCloseable {
    /** So many transactions of a backlog pass between two readings of the clock. */
    private static final int STRIDE = 256;

    private final ServerAccess access;
    private final ServerChooser chooser;
    private final HostPolicy policy;
    private final TableFilter tables;
    private final ChangeListener listener;
    private final Replication replication;
    private final boolean failsOver;
    private final Peers peers;
    private final long period;
    private HostStatus status;
    private long lookedAt = System.nanoTime();
    private int passed;
    private boolean stalled;

    HostWatch(
            ServerAccess access,
            ServerChooser chooser,
            Server server,
            HostStatus status,
            TableFilter tables,
            ChangeListener listener) {
        this.access = access;
        this.chooser = chooser;
        this.policy = chooser.policy();
        this.tables = tables;
        this.listener = listener;
        this.replication = server.replication();
        this.status = status;
        this.failsOver = chooser.group().failsOver();
        this.peers = new Peers(chooser.group(), server.address());
        // A little less, so that no heartbeat comes just too early.
        this.period = chooser.group().members().get(0).heartbeat().toNanos() * 9 / 10;
    }

    /** Call it once the listener knows of the server. */
    void begin() {
        policy.follow(status);
        if (status.isStalled()) {
            reportStall(requireNonNull(status.trouble()));
        }
    }

    /** Whether the followed server wrote the transaction while it has a source. */
    boolean isErrant(Gtid gtid) {
        return status.hasSource() && replication.isOwn(gtid);
    }

    /**
     * Call it between transactions. A server is left only once all that it has sent is read, which keeps the proof on
     * the next one short.
     *
     * @throws TransientException to go to another host
     */
    void look(boolean drained, PositionTracker tracker) {
        if ((!drained && ++passed % STRIDE != 0) || System.nanoTime() - lookedAt < period) {
            return;
        }
        status = HostStatus.of(access.second(), status);
        lookedAt = System.nanoTime();
        if (failsOver && status.filtersAnyOf(tables)) {
            FilterStop stop = new FilterStop(status.address(), status.filters().toString());
            listener.onCheckpointEntry(stop.toEntry());
            tracker.report();
            throw stop.failureAt(tracker.position());
        }
        if (drained) {
            actOn(policy.judge(status, peers.latest(), lookedAt));
        }
    }

    private void actOn(HostDecision verdict) {
        if (verdict instanceof HostDecision.Leave leave) {
            chooser.prefer(leave.address());
            throw new TransientException(
                            "Moving to " + leave.address() + ": " + status.address() + " " + leave.reason() + ".")
                    .summarised("Moving to a better host.");
        } else if (verdict instanceof HostDecision.Stalled stall) {
            reportStall(stall.reason());
        } else if (stalled) {
            stalled = false;
            listener.onServerKeepingUp();
        }
    }

    private void reportStall(String reason) {
        if (!stalled) {
            stalled = true;
            listener.onServerStalled(new TailraceException("The server at " + status.address() + " " + reason
                            + (failsOver ? ", and no other host will do." : ".")
                            + " Mend its replication, or list a server that is keeping up in source.hosts.")
                    .summarised("The server is not keeping up with its source."));
        }
    }

    @Override
    public void close() {
        peers.close();
    }
}
