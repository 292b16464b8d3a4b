package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import java.util.function.Predicate;

/** Adds one connection's transactions to the originHistory. It stands before the listener, to see which hold anything. */
public final class OriginRecorder implements ChangeListener {
    private final OriginHistory originHistory;
    private final Predicate<Gtid> isErrant;
    private final boolean keepsEventTimes;
    private final ChangeListener listener;
    private boolean heldSomething;
    private long lastWantedAt;

    public OriginRecorder(
            OriginHistory originHistory, Predicate<Gtid> isErrant, boolean keepsEventTimes, ChangeListener listener) {
        this.originHistory = originHistory;
        this.isErrant = isErrant;
        this.keepsEventTimes = keepsEventTimes;
        this.listener = listener;
        originHistory.report(listener);
    }

    /** @param firstChangeTime as {@link GroupSplitter#firstChangeTime} gives it */
    public void passed(Transaction transaction, long firstChangeTime) {
        Gtid gtid = transaction.gtid();
        if (gtid != null) {
            // Of two servers that follow each other, the one that takes the writes is a replica too. A mix of wanted
            // and filtered ones must not change the stored entry at each turn.
            boolean errant = isErrant.test(gtid);
            if (errant && heldSomething) {
                lastWantedAt = transaction.commitTime();
            }
            boolean optional = errant && !heldSomething && transaction.commitTime() > lastWantedAt + 1;
            originHistory.add(gtid, keepsEventTimes ? firstChangeTime : 0, optional);
            originHistory.report(listener);
        }
        heldSomething = false;
    }

    @Override
    public void onChange(ChangeEvent event, int size) {
        heldSomething = true;
        listener.onChange(event, size);
    }

    /** A prepared XA transaction is held in such entries. */
    @Override
    public void onCheckpointEntry(CheckpointEntry entry) {
        heldSomething = true;
        listener.onCheckpointEntry(entry);
    }

    @Override
    public void onPosition(Position position) {
        listener.onPosition(position);
    }

    @Override
    public void onIdle() {
        listener.onIdle();
    }
}
