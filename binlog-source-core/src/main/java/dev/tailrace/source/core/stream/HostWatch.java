package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.stream.StreamItem.HostHealth;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.flavour.Replication;
import dev.tailrace.source.core.hosts.HostDecision;
import dev.tailrace.source.core.hosts.HostPolicy;
import dev.tailrace.source.core.hosts.HostStatus;
import dev.tailrace.source.core.hosts.Peers;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import org.jspecify.annotations.Nullable;

/** Looks at the followed server and its peers about once a heartbeat, on the reading thread, and says what it finds. */
final class HostWatch implements AutoCloseable {
    /** So many transactions of a backlog pass between two readings of the clock. */
    private static final int STRIDE = 256;

    private final ServerAccess access;
    private final ServerChooser chooser;
    private final HostPolicy policy;
    private final TableFilter tables;

    private final Replication replication;
    private final boolean failsOver;
    private final Peers peers;
    private final long period;
    private HostStatus status;
    private long lookedAt = System.nanoTime();
    private int passed;
    private boolean stalled;

    HostWatch(ServerAccess access, ServerChooser chooser, Server server, HostStatus status, TableFilter tables) {
        this.access = access;
        this.chooser = chooser;
        this.policy = chooser.policy();
        this.tables = tables;

        this.replication = server.replication();
        this.status = status;
        this.failsOver = chooser.group().failsOver();
        this.peers = new Peers(chooser.group(), server.address());
        // A little less, so that no heartbeat comes just too early.
        this.period = chooser.group().members().get(0).heartbeat().toNanos() * 9 / 10;
    }

    /** Begins to follow the server, and returns the news if it is stalled already. */
    @Nullable
    HostHealth begin() {
        policy.follow(status);
        return status.isStalled() ? stall(requireNonNull(status.trouble())) : null;
    }

    /** Whether the followed server wrote the transaction while it has a source, or outside its cluster. */
    boolean isErrant(Gtid gtid) {
        return (status.hasSource() || status.node() != null) && replication.isOwn(gtid);
    }

    /** Asks the server if it is time to, and returns whether it was. Call it between transactions. */
    boolean look(boolean drained) {
        if ((!drained && ++passed % STRIDE != 0) || System.nanoTime() - lookedAt < period) {
            return false;
        }
        status = HostStatus.of(access.second(), status);
        lookedAt = System.nanoTime();
        return true;
    }

    /** Why the stream must stop, if the last look showed that the server has begun to filter the sink's tables. */
    @Nullable
    FilterStop filterStop() {
        return failsOver && status.filtersAnyOf(tables)
                ? new FilterStop(status.address(), status.filters().toString())
                : null;
    }

    /**
     * Judges the last look, and returns any news. Call it only once all that the server has sent is read, which keeps
     * the proof on the next one short.
     *
     * @throws TransientException to go to another host
     */
    @Nullable
    HostHealth judge() {
        HostDecision decision = policy.judge(status, peers.latest(), lookedAt);
        if (decision instanceof HostDecision.Leave leave) {
            chooser.prefer(leave.address());
            throw new TransientException(
                            "Moving to " + leave.address() + ": " + status.address() + " " + leave.reason() + ".")
                    .summarised("Moving to a better host.");
        }
        if (decision instanceof HostDecision.Stalled stall) {
            return stalled ? null : stall(stall.reason());
        }
        boolean recovered = stalled;
        stalled = false;
        return recovered ? new HostHealth(null) : null;
    }

    private HostHealth stall(String reason) {
        stalled = true;
        return new HostHealth(new TailraceException("The server at " + status.address() + " " + reason
                        + (failsOver ? ", and no other host will do." : ".")
                        + " Mend its replication, or list a server that is keeping up in source.hosts.")
                .summarised("The server is not keeping up with its source."));
    }

    @Override
    public void close() {
        peers.close();
    }
}
