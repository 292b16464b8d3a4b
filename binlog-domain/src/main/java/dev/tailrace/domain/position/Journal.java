package dev.tailrace.domain.position;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The GTIDs that a line of sets has added: a tree of earlier runs, and then an entry for each GTID that continued its
 * UUID's run. The sets share the journal, and each sees only the entries that were there when it was made, which never
 * change. So adding a GTID copies nothing, however many servers take turns.
 *
 * <p>Only the thread that began a journal appends to it, and only for the newest set. Any thread may read.
 */
final class Journal {
    private static final int LEAST_CAPACITY = 4;

    /** So many that moving a full journal's runs to the tree costs each entry under a nanosecond. */
    private static final int ENTRIES_A_RUN = 1024;

    /** The golden ratio's bits, which spread even UUIDs that differ by one. */
    private static final long MIXER = 0x9E37_79B9_7F4A_7C15L;

    private final Thread writer = Thread.currentThread();
    private final @Nullable RunTree earlier;
    private final Run firstRun;

    /** For each GTID, the index of the run that it made one longer. */
    private final int[] entries;

    // The writer's alone.
    private @Nullable Run[] byUuid = new Run[LEAST_CAPACITY];
    private Run lastRun;
    private int length;

    /** Consecutive GTIDs of one origin. */
    private static final class Run {
        private final long uuidHigh;
        private final long uuidLow;
        private final String tag;
        private final long first;
        private final int index;

        /** The writer's alone. */
        private long size;

        /** Set once, before any entry names that run. */
        private @Nullable Run following;

        Run(UUID uuid, String tag, long first, int index) {
            this.uuidHigh = uuid.getMostSignificantBits();
            this.uuidLow = uuid.getLeastSignificantBits();
            this.tag = tag;
            this.first = first;
            this.index = index;
        }

        UUID uuid() {
            return new UUID(uuidHigh, uuidLow);
        }
    }

    /** A journal of one entry. */
    Journal(UUID uuid, String tag, long number) {
        this(null, LEAST_CAPACITY, uuid, tag, number);
    }

    private Journal(@Nullable RunTree earlier, int capacity, UUID uuid, String tag, long number) {
        this.earlier = earlier;
        entries = new int[capacity];
        firstRun = new Run(uuid, tag, number, 0);
        lastRun = firstRun;
        byUuid[slotOf(uuid)] = firstRun;
        append(0, uuid, tag, number);
    }

    /**
     * Adds an entry for the set that sees so many, unless that set is not the newest, the journal is full, or the UUID
     * has a run here that the number does not continue. It takes a GTID's parts so that no GTID need be allocated.
     */
    boolean append(int seen, UUID uuid, String tag, long number) {
        if (!isWriterAtEnd(seen) || seen == entries.length) {
            return false;
        }
        Run run = byUuid[slotOf(uuid)];
        if (run == null) {
            run = begin(uuid, tag, number);
        } else if (run.first + run.size != number || !run.tag.equals(tag)) {
            return false;
        }
        run.size++;
        entries[seen] = run.index;
        length = seen + 1;
        return true;
    }

    /** A journal with the same GTIDs in its tree, and this one as its entry. It has more room if this was filled. */
    Journal successor(int seen, UUID uuid, String tag, long number) {
        boolean filled = isWriterAtEnd(seen) && seen == entries.length;
        long capacity = filled ? Math.min(2L * seen, (long) ENTRIES_A_RUN * (lastRun.index + 1)) : LEAST_CAPACITY;
        return new Journal(toTree(seen), (int) capacity, uuid, tag, number);
    }

    boolean contains(int seen, MySqlGtid gtid) {
        if (!isWriterAtEnd(seen)) {
            return RunTree.contains(toTree(seen), gtid);
        }
        Run run = byUuid[slotOf(gtid.uuid())];
        long number = gtid.number();
        return (run != null && number >= run.first && number < run.first + run.size && run.tag.equals(gtid.tag()))
                || RunTree.contains(earlier, gtid);
    }

    /** The earlier runs, and the first so many entries. */
    RunTree toTree(int seen) {
        int[] counted = isWriterAtEnd(seen) ? null : countEntries(seen);
        RunTree tree = earlier;
        for (Run run = firstRun; run != null && (counted == null || run.index < counted.length); run = run.following) {
            long size = counted == null ? run.size : counted[run.index];
            tree = RunTree.add(tree, new TaggedUuid(run.uuid(), run.tag), run.first, run.first + size - 1);
        }
        return requireNonNull(tree);
    }

    /** The size that each run had after so many entries. Runs are numbered in the order of their first entries. */
    private int[] countEntries(int seen) {
        int[] sizes = new int[seen];
        int begun = 0;
        for (int i = 0; i < seen; i++) {
            begun += sizes[entries[i]]++ == 0 ? 1 : 0;
        }
        return Arrays.copyOf(sizes, begun);
    }

    private Run begin(UUID uuid, String tag, long number) {
        Run begun = new Run(uuid, tag, number, lastRun.index + 1);
        lastRun.following = begun;
        lastRun = begun;
        byUuid[slotOf(uuid)] = begun;
        if (begun.index >= byUuid.length / 4) {
            byUuid = new Run[2 * byUuid.length];
            for (Run run = firstRun; run != null; run = run.following) {
                byUuid[slotOf(run.uuid())] = run;
            }
        }
        return begun;
    }

    /** Where the UUID's run is or belongs. A HashMap, with its two further hops, measured slower. */
    private int slotOf(UUID uuid) {
        long high = uuid.getMostSignificantBits();
        long low = uuid.getLeastSignificantBits();
        int mask = byUuid.length - 1;
        int slot = (int) (((high * MIXER + low) * MIXER) >>> Long.numberOfLeadingZeros(mask));
        for (Run run = byUuid[slot]; run != null && (run.uuidHigh != high || run.uuidLow != low); run = byUuid[slot]) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean isWriterAtEnd(int seen) {
        return writer == Thread.currentThread() && seen == length;
    }
}
