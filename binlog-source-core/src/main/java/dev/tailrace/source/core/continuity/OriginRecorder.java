package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.source.core.flavour.ClusterNode;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds one connection's transactions to the {@link OriginHistory}. */
public final class OriginRecorder {
    private final OriginHistory history;
    private final Predicate<Gtid> isErrant;
    private final boolean keepsEventTimes;
    private final @Nullable ClusterNode node;
    private long lastWantedAt;

    public OriginRecorder(
            OriginHistory history, Predicate<Gtid> isErrant, boolean keepsEventTimes, @Nullable ClusterNode node) {
        this.node = node;
        this.history = history;
        this.isErrant = isErrant;
        this.keepsEventTimes = keepsEventTimes;
    }

    /** @param firstChangeTime as {@link GroupSplitter#firstChangeTime} gives it */
    public void passed(Transaction transaction, boolean matteredToSink, long firstChangeTime) {
        Gtid gtid = transaction.gtid();
        if (gtid != null) {
            // Of two servers that follow each other, the one that takes the writes is a replica too. A mix of wanted
            // and filtered ones must not change the stored entry at each turn.
            boolean errant = isErrant.test(gtid);
            if (errant && matteredToSink) {
                lastWantedAt = transaction.commitTime();
            }
            boolean optional = errant && !matteredToSink && transaction.commitTime() > lastWantedAt + 1;
            history.add(
                    gtid,
                    keepsEventTimes ? firstChangeTime : 0,
                    Fingerprint.ClusterXid.of(node, gtid, transaction.xid()),
                    optional);
        }
    }

    /** Adds what has changed since the last call. */
    public void drainTo(List<CheckpointEntry> entries) {
        history.drainTo(entries);
    }
}
