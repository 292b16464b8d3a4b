package dev.tailrace.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.SinkProvider;
import dev.tailrace.domain.thread.Failures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What Tailrace relies on in a {@link ChangeSink}. A subclass gives each test an empty destination for
 * {@link Items#TABLE}, and says how to read it. A {@link CheckpointingSink} takes {@link CheckpointingSinkContract}.
 * The tests see that an acknowledged change can be read, but not that it would outlast a power cut.
 */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class ChangeSinkContract {
    /** The source of this test's changes. */
    protected final Items items = new Items();

    private final List<ChangeSink> running = new ArrayList<>();

    protected abstract SinkProvider provider();

    /** As {@link MapSettings} takes them. All sinks of one test share a destination. */
    protected abstract Map<String, ?> settings();

    /** Reports what a reader of the destination sees now, without waiting for more. Leave out statements. */
    protected abstract void readBack(Arrivals arrivals) throws Exception;

    /** False for a mirror, which can report only the rows that it holds now. */
    protected boolean keepsHistory() {
        return true;
    }

    /** Makes the destination unusable until the result is closed. Without it, the test of an outage is skipped. */
    protected Optional<AutoCloseable> breakDestination() throws Exception {
        return Optional.empty();
    }

    /** A sink that has not been opened. */
    protected ChangeSink newSink() {
        return assertInstanceOf(ChangeSink.class, MapSettings.create(provider(), "contract", settings()));
    }

    @Test
    void theProviderIsListedInItsServicesFile() {
        Class<?> type = provider().getClass();
        assertTrue(
                ServiceLoader.load(SinkProvider.class).stream().anyMatch(found -> found.type() == type),
                "META-INF/services/" + SinkProvider.class.getName() + " must name " + type.getName());
        assertFalse(provider().type().isBlank());
    }

    @Test
    void aSinkThatWasOnlyCheckedOrNeverOpenedClosesAndLeavesNothing() throws Exception {
        newSink().close();
        try (ChangeSink sink = newSink()) {
            sink.check();
        }
        assertEquals(Map.of(), arrived().history());
    }

    @Test
    void aCheckDoesNotDisturbARunningSink() throws Exception {
        ChangeSink sink = start();
        deliver(sink, MemoryBatch.of(items.insert(1, "before")));
        try (ChangeSink other = newSink()) {
            other.check();
        }
        deliver(sink, MemoryBatch.of(items.insert(2, "after")));
        assertEachChangeArrivedOnce();
    }

    @Test
    void eachKindOfChangeCanBeReadAsSoonAsItIsAcknowledged() throws Exception {
        ChangeSink sink = start();
        List<Supplier<ChangeEvent>> changes = List.of(
                () -> items.snapshot(1, "copied"),
                () -> items.insert(2, "\"naïve\", \\ 日本 🙂"),
                () -> items.update(2, 2, "renamed"),
                items::alter,
                () -> items.update(2, Long.MAX_VALUE, "moved"),
                () -> items.delete(1));
        for (Supplier<ChangeEvent> change : changes) {
            deliver(sink, MemoryBatch.of(change.get()));
            assertEachChangeArrivedOnce();
        }
    }

    @Test
    void aCopyRemovesTheRowsThatItLacksAndAnEndAloneRemovesNothing() throws Exception {
        ChangeSink sink = start();
        assumeTrue(sink.takesSnapshotMarkers() || sink.mirror().isPresent(), "The sink gets no markers");
        deliver(sink, MemoryBatch.of(items.insert(1, "gone"), items.insert(2, "kept"), items.insert(3, "kept too")));

        deliver(sink, MemoryBatch.of(items.marker(ChangeType.SNAPSHOT_END)));
        assertEquals(items.made().rows(), arrived().rows());

        deliver(sink, new MemoryBatch(items.copyWithout(1), List.of()));
        assertEquals(Map.of(2L, "kept", 3L, "kept too"), arrived().rows());
    }

    @Test
    void changesToOneKeyKeepTheirOrderWithinAndAcrossBatches() throws Exception {
        Random random = new Random(1);
        Batch[] batches = new Batch[12];
        Arrays.setAll(batches, i -> new MemoryBatch(items.churn(random, 1 + random.nextInt(400)), List.of()));
        deliver(start(), batches);
        assertEachChangeArrivedOnce();
    }

    @Test
    void aRestartLeavesTheRightRowsEvenIfBatchesAreRepeated() throws Exception {
        Random random = new Random(2);
        Batch first = new MemoryBatch(items.churn(random, 60), List.of());
        Batch second = new MemoryBatch(items.churn(random, 60), List.of());
        deliver(start(), first, second);
        stopSinks();

        ChangeSink sink = start();
        if (!(sink instanceof CheckpointingSink)) {
            // Once for the crash, and once for an acknowledgement that came too late.
            deliver(sink, second, second);
        }
        deliver(sink, new MemoryBatch(items.churn(random, 10), List.of()));
        assertEquals(items.made().rows(), arrived().rows());
    }

    @Test
    void nothingIsAcknowledgedDuringAnOutageAndNothingIsLostAfterIt() throws Exception {
        ChangeSink sink = start();
        deliver(sink, MemoryBatch.of(items.insert(1, "before")));
        Batch batch = MemoryBatch.of(items.update(1, 1, "during"), items.insert(2, "during"));

        Optional<AutoCloseable> outage = breakDestination();
        assumeTrue(outage.isPresent(), "breakDestination is not overridden");
        try (ChangeSink other = newSink()) {
            assertThrows(TailraceException.class, other::check, "check() must notice the outage");
            assertThrows(TransientException.class, () -> deliver(sink, batch), "An outage may pass");
        } finally {
            outage.get().close();
        }

        Batch later = MemoryBatch.of(items.update(2, 2, "later"));
        if (sink.maxBatchesInFlight() > 1) {
            // Tailrace writes it if it has not yet seen the earlier one fail.
            try {
                deliver(sink, later);
            } catch (TransientException refused) {
                // That keeps the order. Either way it comes again, and the outcome is checked below.
            }
        }
        deliverWithRetries(sink, batch);
        deliverWithRetries(sink, later);
        assertEquals(items.made().rows(), arrived().rows());
        if (sink instanceof CheckpointingSink) {
            assertEachChangeArrivedOnce();
        }
    }

    /** Opens a sink as Tailrace does. It is closed after the test. */
    protected final ChangeSink start() {
        ChangeSink sink = newSink();
        running.add(sink);
        sink.check();
        sink.open();
        if (sink instanceof CheckpointingSink checkpointing) {
            checkpointing.takeOver();
        }
        return sink;
    }

    @AfterEach
    protected final void stopSinks() {
        running.forEach(ChangeSink::close);
        running.clear();
    }

    /** Writes as many batches at once as the sink allows, and returns when all are acknowledged. */
    public static void deliver(ChangeSink sink, Batch... batches) {
        Deque<CompletableFuture<?>> inFlight = new ArrayDeque<>();
        try {
            for (Batch batch : batches) {
                while (inFlight.size() >= sink.maxBatchesInFlight()) {
                    inFlight.remove().join();
                }
                inFlight.add(sink.write(batch).toCompletableFuture());
            }
            inFlight.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throw Failures.unchecked(e);
        }
    }

    protected final void assertEachChangeArrivedOnce() throws Exception {
        Arrivals arrived = arrived();
        assertEquals(items.made().rows(), arrived.rows());
        if (keepsHistory()) {
            assertEquals(items.made().history(), arrived.history());
        }
    }

    /** Writes the batch again after each failure that may pass, as Tailrace does. */
    protected static void deliverWithRetries(ChangeSink sink, Batch batch) throws InterruptedException {
        while (true) {
            try {
                deliver(sink, batch);
                return;
            } catch (TransientException e) {
                Thread.sleep(10);
            }
        }
    }

    private Arrivals arrived() throws Exception {
        Arrivals arrivals = new Arrivals();
        readBack(arrivals);
        return arrivals;
    }
}
