package dev.tailrace.format.transaction;

import dev.tailrace.domain.source.SpillFolder;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.group.Control;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The events of one transaction, as raw bytes: in memory at first, and in a file once they pass a budget. */
final class HeldEvents implements AutoCloseable {
    private static final int MEMORY_BUDGET = 8 << 20;
    private static final int OVERHEAD_PER_EVENT = 48;

    private final SpillFolder spillFolder;
    private final List<Event> inMemory = new ArrayList<>();
    private long count;
    private long bytes;
    private @Nullable SpillFile spilled;
    private boolean hasRollback;
    private boolean transaction;

    HeldEvents(SpillFolder spillFolder) {
        this.spillFolder = spillFolder;
    }

    void add(Event event) {
        if (event.type() == EventType.QUERY) {
            Control control = Control.of(event);
            hasRollback |= control == Control.ROLLBACK || control == Control.ROLLBACK_TO;
        }
        count++;
        bytes += event.length();
        if (spilled == null && memory() <= MEMORY_BUDGET) {
            inMemory.add(event.lasting());
        } else {
            spill().append(event.array(), event.start(), event.length());
        }
    }

    void markAsTransaction() {
        transaction = true;
    }

    /** Whether any statements among the events are part of a transaction, as the CREATE of a CREATE ... SELECT is. */
    boolean areTransaction() {
        return transaction;
    }

    /** Whether some of the events may have been undone. */
    boolean hasRollback() {
        return hasRollback;
    }

    /** Hands over each event in order. The consumer may keep them. */
    void forEach(Consumer<Event> consumer) {
        if (spilled != null) {
            Supplier<byte[]> records = spilled.read();
            for (long left = count; left > 0; left--) {
                consumer.accept(Event.owning(records.get()));
            }
        } else {
            inMemory.forEach(consumer);
        }
    }

    long count() {
        return count;
    }

    long bytes() {
        return bytes;
    }

    /** The events as {@link EventRecords}. Do not close the stream. */
    InputStream openRecords() {
        return spilled != null ? spilled.openRecords() : EventRecords.of(inMemory);
    }

    /** For a transaction that may wait a long time, beside many others. */
    void spillIfOver(int limit) {
        if (memory() > limit) {
            spill();
        }
    }

    private long memory() {
        return bytes + count * OVERHEAD_PER_EVENT;
    }

    private SpillFile spill() {
        if (spilled == null) {
            spilled = new SpillFile(spillFolder, "A large transaction");
            for (Event event : inMemory) {
                spilled.append(event.array(), event.start(), event.length());
            }
            inMemory.clear();
        }
        return spilled;
    }

    /** Forgets the events, and is then ready for another transaction's. */
    @Override
    public void close() {
        inMemory.clear();
        count = 0;
        bytes = 0;
        hasRollback = false;
        transaction = false;
        if (spilled != null) {
            spilled.close();
            spilled = null;
        }
    }
}
