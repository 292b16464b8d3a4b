package dev.tailrace.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.CheckpointingSink;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What Tailrace relies on in a {@link CheckpointingSink}, besides all that it asks of any sink of changes. */
public abstract class CheckpointingSinkContract extends ChangeSinkContract {
    @Test
    void theFirstStartFindsNoCheckpoint() {
        assertStored(Map.of());
    }

    @Test
    void entriesAreStoredReplacedAndRemovedWithTheirBatch() throws Exception {
        ChangeSink sink = start();
        deliver(
                sink,
                new MemoryBatch(
                        List.of(items.insert(1, "one")),
                        List.of(entry("position", 1), entry("schema/shop.é 1", 2), entry("gone", 3))),
                new MemoryBatch(
                        List.of(items.insert(2, "two")),
                        List.of(entry("position", 4), CheckpointEntry.removal("gone"), entry("position", 5))));
        stopSinks();

        assertStored(Map.of("position", value(5), "schema/shop.é 1", value(2)));
        assertEachChangeArrivedOnce();
    }

    @Test
    void aBatchWithoutEventsMovesTheCheckpoint() {
        deliver(start(), withoutEvents(entry("position", 1), CheckpointEntry.removal("never stored")));
        assertStored(Map.of("position", value(1)));
    }

    @Test
    void aBatchThatOnlyEqualsAnEarlierOneIsNoRepeat() {
        CheckpointEntry first = entry("position", 1);
        deliver(start(), withoutEvents(first), withoutEvents(entry("position", 2)), withoutEvents(first));
        assertStored(Map.of("position", value(1)));
    }

    /** A prepared XA transaction is one value, so a value can be larger than a destination's usual record. */
    @Test
    void aLargeValueIsKeptWholeAndLeavesNothingBehindWhenItShrinks() {
        byte[] large = new byte[3 << 19];
        new Random(3).nextBytes(large);
        ChangeSink sink = start();
        deliver(sink, withoutEvents(new CheckpointEntry("prepared", large)));
        assertStored(Map.of("prepared", large));

        deliver(sink, withoutEvents(entry("prepared", 1)));
        assertStored(Map.of("prepared", value(1)));
    }

    @Test
    void readingTheCheckpointDoesNotDisturbARunningSink() throws Exception {
        ChangeSink sink = start();
        for (int id = 1; id <= 2; id++) {
            deliver(sink, new MemoryBatch(List.of(items.insert(id, "new")), List.of(entry("position", id))));
            assertStored(Map.of("position", value(id)));
        }
        assertEachChangeArrivedOnce();
    }

    /** Reads it through another instance, as {@code tailrace checkpoint show} does. */
    private void assertStored(Map<String, byte[]> expected) {
        try (CheckpointingSink sink = assertInstanceOf(CheckpointingSink.class, newSink())) {
            sink.open();
            Checkpoint stored = sink.storedCheckpoint();
            assertEquals(expected.keySet(), stored.keys());
            expected.forEach((key, value) -> assertArrayEquals(value, stored.get(key), key));
        }
    }

    private static Batch withoutEvents(CheckpointEntry... entries) {
        return new MemoryBatch(List.of(), List.of(entries));
    }

    private static CheckpointEntry entry(String key, int number) {
        return new CheckpointEntry(key, value(number));
    }

    /** Not valid text, which a store must not assume. */
    private static byte[] value(int number) {
        return new byte[] {(byte) number, 0, (byte) 0xFF};
    }
}
