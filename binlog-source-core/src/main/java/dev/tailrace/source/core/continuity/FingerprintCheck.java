package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.group.Control;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.source.core.continuity.Fingerprint.ClusterXid;
import dev.tailrace.source.core.flavour.ClusterNode;
import dev.tailrace.source.core.server.Server;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Finds, in another log, the transaction that the fingerprint was taken from, and compares the two. */
public final class FingerprintCheck implements GroupListener {
    private final Gtid gtid;
    private final long second;
    private final @Nullable ClusterXid xid;
    private final @Nullable ClusterNode node;
    private final String address;
    private @Nullable Gtid current;
    private boolean xidsAgree;
    private boolean inside;
    private boolean matched;
    private long otherSecond;
    private boolean done;

    private FingerprintCheck(Gtid gtid, Fingerprint fingerprint, Server server) {
        this.gtid = gtid;
        this.second = server.administration().keepsEventTimes() ? fingerprint.second() : 0;
        this.xid = fingerprint.xid();
        this.node = xid == null ? null : server.replication().clusterNode();
        this.address = server.address();
    }

    /** Null if there is nothing to compare. */
    public static @Nullable FingerprintCheck of(OriginHistory originHistory, Server server) {
        Fingerprint fingerprint = originHistory.fingerprint();
        Gtid last = fingerprint == null ? null : originHistory.read().markOf(fingerprint.origin());
        return fingerprint == null
                        || last == null
                        || (fingerprint.xid() == null
                                && !server.administration().keepsEventTimes())
                ? null
                : new FingerprintCheck(last, fingerprint, server);
    }

    /** Whether it is SQL other than that which steers a transaction. */
    public static boolean isStatement(Event event) {
        return event.type() == EventType.EXECUTE_LOAD_QUERY
                || (event.type() == EventType.QUERY && Control.of(event) == null);
    }

    public Gtid gtid() {
        return gtid;
    }

    public boolean isDone() {
        return done;
    }

    @Override
    public void onBegin(Transaction transaction) {
        current = transaction.gtid();
        inside = transaction.gtid() != null
                && Origins.same(gtid, transaction.gtid())
                && Origins.number(gtid) == Origins.number(transaction.gtid());
    }

    /** Any statement may match, since the server that was read may have filtered out the first ones. */
    @Override
    public void onEvent(Event event) {
        if (inside && (EventType.holdsRows(event.type()) || isStatement(event))) {
            matched |= event.timestamp() == second;
            otherSecond = event.timestamp();
        }
    }

    @Override
    public void onCommit(long loggedXid) {
        if (current != null && Origins.same(current, gtid)) {
            requireSameOrder(current, loggedXid);
        }
        onEnd();
    }

    /** Any transaction will do, as it must: a node whose numbers have drifted need not have the sink's GTID at all. */
    private void requireSameOrder(Gtid logged, long loggedXid) {
        ClusterXid other = ClusterXid.of(node, logged, loggedXid);
        if (xid == null || other == null || !other.cluster().equals(xid.cluster())) {
            return;
        }
        long sinksXid = Origins.number(gtid) + xid.lead();
        if (Long.signum(loggedXid - sinksXid) != Long.signum(Origins.number(logged) - Origins.number(gtid))) {
            throw new TailraceException("The Galera node at " + address + " numbers the cluster's transactions"
                            + " differently: its " + logged + " is write set " + loggedXid + ", and the sink's " + gtid
                            + " is write set " + sinksXid + ". Connect to the node that the sink was reading, and "
                            + ClusterNode.RESEED + " Otherwise " + Consent.START_OVER)
                    .summarised("The server has another history under the same GTIDs.");
        }
        xidsAgree = true;
    }

    /** Whether the log has had the transaction, or a cluster's numbers have vouched for it. */
    public boolean hasCompared() {
        return done || xidsAgree;
    }

    @Override
    public void onEnd() {
        done |= inside;
        if (inside && !matched && second != 0 && otherSecond != 0) {
            throw new TailraceException("The server at " + address + " has another history under the same GTIDs: its "
                            + gtid + " was run at " + Instant.ofEpochSecond(otherSecond)
                            + ", and the one that the sink has at " + Instant.ofEpochSecond(second)
                            + ". The servers were restored from a backup, or are unrelated. Connect to a server that has the old history, or "
                            + Consent.START_OVER)
                    .summarised("The server has another history under the same GTIDs.");
        }
    }
}
