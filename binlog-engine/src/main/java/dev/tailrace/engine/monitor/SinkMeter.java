package dev.tailrace.engine.monitor;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Timer;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.stream.SnapshotProgress;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one pipeline's threads record of their work: once for each batch, and looking at its rows only if a
 * {@link SinkMonitor} reads it. Times are those of {@link System#nanoTime}.
 */
public final class SinkMeter {
    private static final Logger LOG = LoggerFactory.getLogger(SinkMeter.class);
    private static final long STALLED_AFTER_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** The server that was followed last, and since when its link has been down, if it is. */
    record Link(String address, String identity, OptionalLong downSince) {}

    final Counter rows = new Counter();
    final Counter bytes = new Counter();
    final Counter transactions = new Counter();
    final UnacknowledgedChanges backlog = new UnacknowledgedChanges();
    final ServerStall serverStall;

    volatile Link link = new Link("", "", OptionalLong.of(System.nanoTime()));
    volatile @Nullable Position position;
    volatile @Nullable Position endOfLog;
    volatile @Nullable Trouble trouble;
    volatile long checkpointedAt = System.nanoTime();
    /** Null while nothing monitors the sink. */
    volatile @Nullable Timer deliveries;

    /** Likewise. */
    volatile @Nullable TableMeters tables;

    private final String name;
    private final Counter bytesInFlight = new Counter();
    private final Attempts retries = new Attempts("The destination did not take a batch.", this);
    private final Attempts reconnects = new Attempts("The link to the server failed.", this);
    private final SnapshotLog snapshotLog;
    private volatile @Nullable SnapshotProgress snapshot;
    private volatile long acknowledgedAt = System.nanoTime();
    private volatile boolean hasConnected;
    private volatile @Nullable SinkState end;

    public SinkMeter(String name) {
        this.name = name;
        this.snapshotLog = new SnapshotLog(name);
        this.serverStall = new ServerStall(name);
    }

    public String name() {
        return name;
    }

    public Counter bytesInFlight() {
        return bytesInFlight;
    }

    public Attempts retries() {
        return retries;
    }

    public Attempts reconnects() {
        return reconnects;
    }

    /** As far as the sink has acknowledged it. Null if this run has copied nothing. */
    public @Nullable SnapshotProgress snapshot() {
        return snapshot;
    }

    /** Whether anything will read what costs more than a little to record. */
    public boolean isMonitored() {
        return deliveries != null;
    }

    public void connectedTo(String address, String identity) {
        endOfLog = null;
        link = new Link(address, identity, OptionalLong.empty());
        hasConnected = true;
        serverStall.end(address);
    }

    /** @param why null once the server keeps up again */
    public void serverStalled(@Nullable TailraceException why) {
        if (why == null) {
            serverStall.end(link.address);
        } else {
            trouble = serverStall.begin(link.address, why);
        }
    }

    public void disconnected() {
        Link last = link;
        if (last.downSince.isEmpty()) {
            link = new Link(last.address, last.identity, OptionalLong.of(System.nanoTime()));
        }
    }

    public void read(Transaction transaction) {
        backlog.read(transaction);
    }

    public void sawEndOfLog(Position end) {
        endOfLog = end;
    }

    /** A copy has begun. That shows at once, so that a sink which takes no rows is not thought to have them all. */
    public synchronized void copying(SnapshotProgress unacknowledged) {
        if (!isCopying() && unacknowledged.tablesLeft() > 0) {
            copied(unacknowledged);
        }
    }

    /** The sink has acknowledged all the rows that this counts. */
    public synchronized void copied(SnapshotProgress progress) {
        snapshot = progress;
        snapshotLog.accept(progress);
    }

    /** The pipeline goes on from this checkpoint. */
    public void resumed(Checkpoint checkpoint) {
        TableMeters watched = tables;
        if (watched != null) {
            watched.resumed(checkpoint);
        }
    }

    /** The server sends its log and the sink is open. Files have no server, and their reader wants no such line. */
    public void started(String position) {
        if (!link.address.isEmpty()) {
            LOG.info("event=started sink={} server={} position={}", name, link.address, position);
        }
    }

    /** The reading thread has completed a batch. */
    public void handedOver(List<ChangeEvent> events, long size) {
        backlog.handedOver(events, size);
        TableMeters watched = tables;
        if (watched != null) {
            watched.handedOver(events);
        }
    }

    /** All that was handed over and not acknowledged will be read again. */
    public void discarded() {
        backlog.clear();
        TableMeters watched = tables;
        if (watched != null) {
            watched.discarded();
        }
    }

    /** The sink has everything before this position. */
    public void reached(Position reached) {
        position = reached;
    }

    /** The sink has acknowledged the oldest batches that were handed over, of this size in all. */
    public void acknowledged(List<ChangeEvent> events, List<CheckpointEntry> entries, long size, long writtenAt) {
        TableMeters watched = tables;
        if (watched != null) {
            watched.acknowledged(events, entries);
            rows.inc(countWithoutMarkers(events));
        }
        acknowledgedAt = System.nanoTime();
        transactions.inc(backlog.acknowledged(size));
        if (!events.isEmpty()) {
            bytes.inc(size);
            timeDelivery(writtenAt);
        }
    }

    /** A feed has passed on this many GTIDs. */
    public void published(int gtids, long writtenAt) {
        transactions.inc(gtids);
        timeDelivery(writtenAt);
    }

    public void checkpointed() {
        checkpointedAt = System.nanoTime();
    }

    /** Runs the whole of the pipeline's work, and records how it ends. */
    public void recordEndOf(Runnable work) {
        try {
            work.run();
            end = SinkState.STOPPED;
        } catch (RuntimeException | Error e) {
            trouble = Trouble.of("The sink has stopped for good.", e);
            end = SinkState.FAILED;
            throw e;
        } finally {
            disconnected();
        }
    }

    public SinkState state() {
        SinkState ended = end;
        if (ended != null) {
            return ended;
        }
        if (retries.isFailing()) {
            return SinkState.RETRYING;
        }
        if (link.downSince.isPresent()) {
            return hasConnected || reconnects.isFailing() ? SinkState.RECONNECTING : SinkState.STARTING;
        }
        if (serverStall.current() != null) {
            return SinkState.SERVER_STALLED;
        }
        UnacknowledgedChanges.Mark oldest = backlog.oldest();
        long now = System.nanoTime();
        if (oldest != null && Math.min(now - oldest.readAt(), now - acknowledgedAt) > STALLED_AFTER_NANOS) {
            return SinkState.STALLED;
        }
        return isCopying() ? SinkState.SNAPSHOT : SinkState.STREAMING;
    }

    private static int countWithoutMarkers(List<ChangeEvent> events) {
        int count = 0;
        for (ChangeEvent event : events) {
            count += event instanceof RowChange || event instanceof StatementChange ? 1 : 0;
        }
        return count;
    }

    private boolean isCopying() {
        SnapshotProgress progress = snapshot;
        return progress != null && progress.tablesLeft() > 0;
    }

    private void timeDelivery(long writtenAt) {
        Timer timer = deliveries;
        if (timer != null) {
            timer.update(System.nanoTime() - writtenAt, TimeUnit.NANOSECONDS);
        }
    }
}
