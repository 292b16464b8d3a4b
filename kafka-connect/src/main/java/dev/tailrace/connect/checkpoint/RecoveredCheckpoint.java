package dev.tailrace.connect.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.engine.checkpoint.Progress;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Brings the stored checkpoint up to the offset that Connect committed. A task holds it in memory, prepared XA
 * transactions included. An offset without a checkpoint fails the task, since falling back to {@code start} could lose changes.
 */
final class RecoveredCheckpoint implements Checkpoint {
    /** What the store needs to agree. */
    final Map<String, byte @Nullable []> changes = new HashMap<>();

    /** Earlier runs' steps that Connect has not committed, and that still fit onto the checkpoint. */
    final NavigableSet<String> uncommittedSteps = new TreeSet<>();

    private final Map<String, byte[]> entries;

    RecoveredCheckpoint(Map<String, byte[]> stored, @Nullable Offset committed) {
        entries = StoreKeys.under(StoreKeys.ENTRY, stored);
        stored.keySet().stream().filter(name -> name.startsWith(StoreKeys.STEP)).forEach(uncommittedSteps::add);
        if (committed == null) {
            return;
        }
        if (entries.isEmpty()) {
            throw new TailraceException("The connector has an offset, in the transaction " + committed.transaction()
                    + ", but its checkpoint is gone. If topic.prefix or checkpoint.topic has changed, set"
                    + " checkpoint.topic to the earlier topic. Otherwise choose where to go on with a start request.");
        }
        // An offset whose step is gone is behind the checkpoint.
        String last = StoreKeys.step(committed.run(), committed.step());
        if (uncommittedSteps.contains(last)) {
            String run = StoreKeys.stepsOf(committed.run());
            for (String name : List.copyOf(uncommittedSteps.subSet(run, true, last, true))) {
                Step step = Step.decode(name, requireNonNull(stored.get(name)));
                if (name.equals(last) && committed.record() < step.records()) {
                    put(step.outline()
                            .advance(requireNonNull(Progress.in(this)), committed.changes())
                            .toEntry());
                } else {
                    step.entries().forEach(this::put);
                    drop(other -> other.equals(name) || !other.startsWith(run));
                }
            }
        }
    }

    @Override
    public Set<String> keys() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    @Override
    public byte[] get(String key) {
        return requireNonNull(entries.get(key));
    }

    private void put(CheckpointEntry entry) {
        entries.compute(entry.key(), (key, older) -> entry.value());
        changes.put(StoreKeys.ENTRY + entry.key(), entry.value());
    }

    private void drop(Predicate<String> steps) {
        uncommittedSteps.stream().filter(steps).forEach(name -> changes.put(name, null));
        uncommittedSteps.removeIf(steps);
    }
}
