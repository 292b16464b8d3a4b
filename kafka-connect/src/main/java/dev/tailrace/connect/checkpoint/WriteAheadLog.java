package dev.tailrace.connect.checkpoint;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.source.SnapshotRequests;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a checkpoint, which is large, in step with Connect's offset, which is small and is committed without us.
 *
 * <ol>
 *   <li>Each batch with records is stored as a {@link Step} before Connect gets its records, whose offsets name that step.
 *   <li>Once Connect has reported all of them as written or dropped, the step is folded into the checkpoint.
 *   <li>A start folds in the steps up to the committed offset; see {@link RecoveredCheckpoint}.
 * </ol>
 *
 * So the checkpoint never passes a record that Kafka lacks, and never stays behind one that Connect has committed. A
 * batch without records needs no offset to be folded, so the position moves with no heartbeat records.
 */
public final class WriteAheadLog implements AutoCloseable {
    private static final long COMMIT_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

    /**
     * A task that was replaced while it started can take the store from its successor, whose steps Connect may still
     * commit. So uncommitted steps, and the checkpoint that they fit onto, stay this long or until a record of ours is taken.
     */
    static final long UNCOMMITTED_GRACE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private record Pending(long number, List<CheckpointEntry> entries, boolean hasRecords) {}

    private final ConnectorStore store;
    private final LongSupplier nanoTime;
    private final String run = UUID.randomUUID().toString();
    private final long startedAt;
    private final RecoveredCheckpoint recovered;
    private final StoredRequests requests;

    private Map<String, byte @Nullable []> unwritten;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private long nextStep = 1;
    private long committedAt;

    /** What the batches without records have changed since the last step. The next step takes it along. */
    private final Map<String, CheckpointEntry> sinceLastStep = new LinkedHashMap<>();

    /** How many records Connect has yet to report, by step. It reports on threads that must not wait for our lock. */
    private final Map<Long, AtomicLong> unreported = new ConcurrentHashMap<>();

    /** @param committed reads Connect's offset, which is done only once the earlier task can store no more steps */
    public WriteAheadLog(ConnectorStore store, Supplier<@Nullable Offset> committed, LongSupplier nanoTime) {
        this.store = store;
        this.nanoTime = nanoTime;
        Map<String, byte[]> stored = store.takeOver();
        recovered = new RecoveredCheckpoint(stored, committed.get());
        requests = new StoredRequests(stored, this::remove);
        unwritten = new HashMap<>(recovered.changes);
        startedAt = nanoTime.getAsLong();
        committedAt = startedAt;
    }

    /** What this run starts from. */
    public Checkpoint checkpoint() {
        return recovered;
    }

    public SnapshotRequests snapshotRequests() {
        return requests;
    }

    public synchronized StepBuilder nextStep() {
        return new StepBuilder(run, nextStep);
    }

    /**
     * Returns once the builder's records may be given to Connect.
     *
     * @param entries of the {@link Batch} that it was made from
     * @throws TransientException if the batch must be built and appended again
     */
    public synchronized void append(StepBuilder builder, List<CheckpointEntry> entries) {
        // The first batch holds the starting position, which must be durable at once.
        if (!builder.hasRecords() && builder.number() > 1) {
            entries.forEach(entry -> sinceLastStep.put(entry.key(), entry));
            commitIfDue();
            return;
        }
        List<CheckpointEntry> all = new ArrayList<>(sinceLastStep.values());
        all.addAll(entries);
        Step step = builder.toStep(all);
        // The step before may have failed to commit, and is then replaced.
        pending.removeIf(earlier -> earlier.number == builder.number());
        pending.add(new Pending(builder.number(), all, step.records() > 0));
        if (step.records() > 0) {
            unreported.put(builder.number(), new AtomicLong(step.records()));
        }
        unwritten.put(StoreKeys.step(run, builder.number()), step.encode());
        commit();
        sinceLastStep.clear();
        nextStep++;
    }

    /** Kafka has the record for good, or a transform has dropped it. */
    public void report(Offset offset) {
        AtomicLong left = unreported.get(offset.step());
        if (left != null && left.decrementAndGet() == 0) {
            unreported.remove(offset.step());
        }
    }

    public boolean awaitsReportsThrough(long step) {
        return unreported.keySet().stream().anyMatch(number -> number <= step);
    }

    /** The same as a report of each record of this step and all before it. */
    public void reportThrough(long step) {
        unreported.keySet().removeIf(number -> number <= step);
    }

    /** Stores what has been reported, at most once a second. */
    public synchronized void commitIfDue() {
        if (nanoTime.getAsLong() - committedAt >= COMMIT_INTERVAL_NANOS) {
            commit();
        }
    }

    @Override
    public synchronized void close() {
        try (store) {
            commit();
        }
    }

    /** Stores what has been reported. */
    public synchronized void commit() {
        fold();
        committedAt = nanoTime.getAsLong();
        if (!unwritten.isEmpty()) {
            store.commit(unwritten);
            unwritten = new HashMap<>(); // Clearing would take as long as the largest commit, every time.
        }
    }

    private void fold() {
        if (!recovered.uncommittedSteps.isEmpty()) {
            boolean taken = pending.stream().takeWhile(this::isReported).anyMatch(Pending::hasRecords);
            if (!taken && nanoTime.getAsLong() - startedAt < UNCOMMITTED_GRACE_NANOS) {
                return;
            }
            recovered.uncommittedSteps.forEach(this::remove);
            recovered.uncommittedSteps.clear();
        }
        while (!pending.isEmpty() && isReported(pending.element())) {
            Pending step = pending.remove();
            step.entries.forEach(this::put);
            remove(StoreKeys.step(run, step.number));
        }
        if (pending.isEmpty()) {
            sinceLastStep.values().forEach(this::put);
            sinceLastStep.clear();
        }
    }

    private boolean isReported(Pending step) {
        return !unreported.containsKey(step.number);
    }

    private void put(CheckpointEntry entry) {
        unwritten.put(StoreKeys.ENTRY + entry.key(), entry.value());
    }

    private synchronized void remove(String name) {
        unwritten.put(name, null);
    }
}
