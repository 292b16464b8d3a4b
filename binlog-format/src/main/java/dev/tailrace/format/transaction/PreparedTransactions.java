package dev.tailrace.format.transaction;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.group.Xid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The XA transactions that await their verdict. They are part of the checkpoint, because the log that held them may
 * be purged before the verdict comes. Of a filtered table only the name is kept, which is enough to notice if the sink
 * has come to admit it by then. A sink whose rules keep secrets stores none, and searches the log after a restart.
 */
public final class PreparedTransactions implements AutoCloseable {
    private static final int MAX_IN_MEMORY = 64 << 10;

    /** Finds the events of a transaction that was prepared before reading began. */
    public interface Search {
        /** Passes older groups to the listener, newest file first, until {@code found} or there are no more. */
        void before(FilePosition commit, GroupListener listener, BooleanSupplier found);
    }

    /** @param filtered the tables whose rows were left out at the prepare; null if that was not stored */
    private record Prepared(HeldEvents events, @Nullable List<TableName> filtered, int storedChunks) {}

    private final Map<Xid, Prepared> waiting = new HashMap<>();
    private final List<String> leftovers = new ArrayList<>();
    private final @Nullable Search search;
    private final boolean stores;

    // What has yet to be stored: first these, then the entries of the latest prepare.
    private final List<CheckpointEntry> removals = new ArrayList<>();
    private StoredXa.@Nullable Writer unstored;

    private PreparedTransactions(@Nullable Search search, boolean stores) {
        this.search = search;
        this.stores = stores;
    }

    /** For reading files: nothing is stored, and there is no older log to search. */
    public static PreparedTransactions unstored() {
        return new PreparedTransactions(null, false);
    }

    public static PreparedTransactions restore(Checkpoint checkpoint, Selection selection, Search search) {
        PreparedTransactions restored =
                new PreparedTransactions(search, !selection.rules().keepSecrets());
        Set<String> unclaimed = StoredXa.keysIn(checkpoint);
        for (Xid xid : StoredXa.transactionsIn(checkpoint)) {
            HeldEvents events = new HeldEvents(selection.spill());
            StoredXa.Summary summary = StoredXa.read(xid, checkpoint, events);
            restored.hold(xid, new Prepared(events, summary.filtered(), summary.chunks()));
            StoredXa.keys(xid, summary.chunks()).forEach(unclaimed::remove);
        }
        restored.leftovers.addAll(unclaimed);
        return restored;
    }

    /** Takes over the held group. */
    void prepare(Xid xid, GroupHolder holder) {
        forget(xid);
        List<TableName> filtered = holder.filtered();
        HeldEvents events = holder.take();
        events.spillIfOver(MAX_IN_MEMORY);
        unstored = stores ? new StoredXa.Writer(xid, events, filtered) : null;
        hold(xid, new Prepared(events, filtered, unstored == null ? 0 : unstored.chunks()));
    }

    /**
     * A large transaction is stored a chunk at a time, each with the position before it, so that it is never in memory
     * whole. This tells whether the position must stay there for the next {@link #drainTo}.
     */
    public boolean hasChunksAhead() {
        return unstored != null && !unstored.isAtLastChunk();
    }

    /** What a lost connection left unstored belongs to a position that was never reached. */
    public void dropUnstored() {
        removals.clear();
        unstored = null;
    }

    boolean hasEntries() {
        return unstored != null || !removals.isEmpty();
    }

    /** Adds what has changed since the last call, with no more than one chunk. */
    public void drainTo(List<CheckpointEntry> entries) {
        if (!removals.isEmpty()) {
            entries.addAll(removals);
            removals.clear();
        }
        if (unstored != null) {
            boolean last = unstored.isAtLastChunk();
            entries.add(unstored.nextChunk());
            if (last) {
                entries.add(unstored.summary());
                unstored = null;
            }
        }
    }

    /** The transaction's events, if all that the sink now admits of them are here already. */
    @Nullable
    HeldEvents peek(Xid xid, GroupHolder holder) {
        Prepared held = waiting.get(xid);
        return held == null
                        || mayLackParent(xid, holder)
                        || !lacking(held, holder).isEmpty()
                ? null
                : held.events();
    }

    /** Whether the transaction, which must be here, may have changed a filtered parent that its events do not show. */
    boolean mayLackParent(Xid xid, GroupHolder holder) {
        Prepared held = requireNonNull(waiting.get(xid));
        return held.filtered() == null || holder.lacksParent(held.events(), held.filtered());
    }

    /** Makes sure that all that the sink now admits of the transaction is here, and lends it. */
    HeldEvents eventsOf(Xid xid, FilePosition commit, GroupHolder holder) {
        if (search != null && peek(xid, holder) == null) {
            searchFor(xid, commit, holder, search);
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
        String lacking = lacking(prepared, holder);
        if (!lacking.isEmpty()) {
            throw new DecodeException("The XA transaction " + xid + " commits here. It wrote " + lacking
                    + ", which the sink did not admit when it was prepared, and the server has purged the file with"
                    + " those rows. Exclude " + lacking + " until the sink has passed this commit, then admit it again"
                    + " and copy it with 'tailrace snapshot'.");
        }
        return prepared.events();
    }

    /** The names of the admitted tables whose rows are known to have been left out. */
    private static String lacking(Prepared prepared, GroupHolder holder) {
        List<TableName> filtered = prepared.filtered();
        return filtered == null || filtered.isEmpty()
                ? ""
                : filtered.stream()
                        .filter(holder::admits)
                        .map(TableName::toString)
                        .sorted()
                        .collect(Collectors.joining(", "));
    }

    /** Holds the transaction's last prepare under today's filter, if the log still has it. */
    private void searchFor(Xid xid, FilePosition commit, GroupHolder holder, Search log) {
        Prepared before = waiting.get(xid);
        int storedChunks = before == null ? 0 : before.storedChunks();
        log.before(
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
                            hold(xid, new Prepared(holder.take(), holder.filtered(), storedChunks));
                        }
                    }
                },
                () -> !Objects.equals(waiting.get(xid), before));
    }

    /** After the verdict. Also drops the chunks of any transaction that a crash left half stored. */
    void forget(Xid xid) {
        Prepared prepared = waiting.remove(xid);
        if (prepared != null) {
            prepared.events().close();
            leftovers.addAll(StoredXa.keys(xid, prepared.storedChunks()));
        }
        if (search != null) {
            leftovers.forEach(key -> removals.add(CheckpointEntry.removal(key)));
        }
        leftovers.clear();
    }

    private void hold(Xid xid, Prepared prepared) {
        prepared.events().spillIfOver(MAX_IN_MEMORY);
        Prepared replaced = waiting.put(xid, prepared);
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
