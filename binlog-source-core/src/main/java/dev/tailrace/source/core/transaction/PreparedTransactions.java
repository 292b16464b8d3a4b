package dev.tailrace.source.core.transaction;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.source.core.event.Event;
import dev.tailrace.source.core.group.GroupListener;
import dev.tailrace.source.core.group.Xid;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The XA transactions that await their verdict. They are part of the checkpoint, because the log that held them may
 * be purged before the verdict comes.
 */
public final class PreparedTransactions implements AutoCloseable {
    private static final int MAX_IN_MEMORY = 64 << 10;

    /** Finds the events of a transaction that was prepared before reading began. */
    public interface Search {
        /** Passes older groups to the listener, newest file first, until {@code found} or there are no more. */
        void before(FilePosition commit, GroupListener listener, BooleanSupplier found);
    }

    private record Prepared(HeldEvents events, int storedChunks) {}

    private final Map<Xid, Prepared> waiting = new HashMap<>();
    private final List<String> leftovers = new ArrayList<>();
    private final @Nullable Search search;

    private PreparedTransactions(@Nullable Search search) {
        this.search = search;
    }

    /** For reading files: nothing is stored, and there is no older log to search. */
    public static PreparedTransactions unstored() {
        return new PreparedTransactions(null);
    }

    public static PreparedTransactions restore(Checkpoint checkpoint, Path spillFolder, Search search) {
        PreparedTransactions restored = new PreparedTransactions(search);
        Set<String> unclaimed = StoredXa.keysIn(checkpoint);
        for (Xid xid : StoredXa.transactionsIn(checkpoint)) {
            HeldEvents events = new HeldEvents(spillFolder);
            int chunks = StoredXa.read(xid, checkpoint, events);
            restored.hold(xid, events, chunks);
            StoredXa.keys(xid, chunks).forEach(unclaimed::remove);
        }
        restored.leftovers.addAll(unclaimed);
        return restored;
    }

    /** Takes over the events. A large transaction is stored a chunk at a time, each at the position before it. */
    void prepare(Xid xid, HeldEvents events, ChangeListener listener, PositionTracker tracker) {
        forget(xid, listener);
        hold(xid, events, search == null ? 0 : StoredXa.write(xid, events, listener, tracker::report));
    }

    /** Makes sure that the transaction's events are here, and lends them. */
    HeldEvents eventsOf(Xid xid, FilePosition commit, GroupHolder holder) {
        if (!waiting.containsKey(xid) && search != null) {
            search.before(
                    commit,
                    new GroupListener() {
                        @Override
                        public void onBegin(Transaction transaction) {
                            holder.begin();
                        }

                        @Override
                        public void onEvent(Event event) {
                            holder.add(event);
                        }

                        @Override
                        public void onPrepare(Xid prepared) {
                            if (prepared.equals(xid)) {
                                hold(xid, holder.take(), 0);
                            }
                        }
                    },
                    () -> waiting.containsKey(xid));
        }
        Prepared prepared = waiting.get(xid);
        if (prepared == null) {
            throw new DecodeException("The XA transaction " + xid + " commits here, but its rows were logged when it "
                    + "was prepared, "
                    + (search == null
                            ? "before the first file given. Pass the earlier files too."
                            : "in a file that the server has purged. Copy its"
                                    + " tables afresh with 'tailrace snapshot'."));
        }
        return prepared.events();
    }

    /** After the verdict. Also drops the chunks of any transaction that a crash left half stored. */
    void forget(Xid xid, ChangeListener listener) {
        Prepared prepared = waiting.remove(xid);
        if (prepared != null) {
            prepared.events().close();
            leftovers.addAll(StoredXa.keys(xid, prepared.storedChunks()));
        }
        if (search != null) {
            leftovers.forEach(key -> listener.onCheckpointEntry(CheckpointEntry.removal(key)));
        }
        leftovers.clear();
    }

    private void hold(Xid xid, HeldEvents events, int storedChunks) {
        events.spillIfOver(MAX_IN_MEMORY);
        Prepared replaced = waiting.put(xid, new Prepared(events, storedChunks));
        if (replaced != null) {
            replaced.events().close();
        }
    }

    @Override
    public void close() {
        waiting.values().forEach(prepared -> prepared.events().close());
        waiting.clear();
    }
}
