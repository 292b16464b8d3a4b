package dev.tailrace.engine.pipeline;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.position.Position;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.checkpoint.UnfinishedTransaction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoint as it will be once the sink has all that the reading thread has batched. It is the one owner of the
 * position that a new connection starts from, and of the entries that no batch carries yet.
 */
final class PendingCheckpoint {
    private @Nullable Position position;
    private @Nullable Skip skip;
    private List<CheckpointEntry> entries = new ArrayList<>();
    private long entryBytes;
    private final Set<String> keys;

    /** The transactions that were handed over in part. A source starts each again after a restart or a reconnect. */
    private final List<UnfinishedTransaction> unfinished = new ArrayList<>();

    // Keeps the look-up off the path of a large transaction that is read for the first time.
    private boolean expectsRepeats;

    PendingCheckpoint(Checkpoint stored) {
        Progress progress = Progress.in(stored);
        if (progress != null) {
            position = progress.position();
            unfinished.addAll(progress.unfinished());
        }
        skip = Skip.in(stored);
        keys = new HashSet<>(stored.keys());
    }

    /** Null until a sink's first connection has fixed where it starts. */
    @Nullable
    Position position() {
        return position;
    }

    @Nullable
    Skip skip() {
        return skip;
    }

    boolean skips(Transaction transaction) {
        return skip != null && skip.id().equals(transaction.id());
    }

    void spendSkip() {
        store(List.of(requireNonNull(skip).toRemoval()));
        skip = null;
    }

    void store(List<CheckpointEntry> changed) {
        for (int i = 0; i < changed.size(); i++) {
            CheckpointEntry entry = changed.get(i);
            entries.add(entry);
            entryBytes += ChangeBatch.sizeOf(entry);
            if (entry.value() == null) {
                keys.remove(entry.key());
            } else {
                keys.add(entry.key());
            }
        }
    }

    /** The removals travel with the next position, so a crash leaves either the old checkpoint or the new one. */
    void clear() {
        store(keys.stream().map(CheckpointEntry::removal).toList());
        position = null;
        skip = null;
        unfinished.clear();
    }

    void moveTo(Position reached) {
        // MariaDB allows a sequence number to go back, so a position can seem to hold the transaction that follows it.
        if (!unfinished.isEmpty() && !reached.equals(position)) {
            unfinished.removeIf(transaction -> transaction.isBefore(reached));
        }
        expectsRepeats &= !unfinished.isEmpty();
        position = reached;
    }

    /** Reading is about to start again at the position. */
    void expectRepeats() {
        expectsRepeats = !unfinished.isEmpty();
    }

    boolean hasDelivered(ChangeEvent change) {
        if (expectsRepeats && !change.type().isOfSnapshot()) {
            for (UnfinishedTransaction transaction : unfinished) {
                if (transaction.hasDelivered(change)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** These changes, all of one transaction, are handed over ahead of its end. */
    void noteDeliveredPart(List<ChangeEvent> changes) {
        Transaction transaction = changes.get(0).transaction();
        for (int i = 0; i < unfinished.size(); i++) {
            if (unfinished.get(i).is(transaction)) {
                unfinished.set(i, unfinished.get(i).after(changes));
                return;
            }
        }
        unfinished.add(UnfinishedTransaction.untouched(transaction).after(changes));
    }

    long entryBytes() {
        return entryBytes;
    }

    Progress progress() {
        return new Progress(requireNonNull(position, "A change came before any position"), unfinished);
    }

    List<CheckpointEntry> takeEntries() {
        List<CheckpointEntry> taken = entries;
        entries = new ArrayList<>();
        entryBytes = 0;
        return taken;
    }
}
