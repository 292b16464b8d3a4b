package dev.tailrace.fake;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.ReadPlace;
import dev.tailrace.domain.stream.Snapshot;
import dev.tailrace.domain.stream.SnapshotRows;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.source.core.stream.ServerChangeStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Follows a {@link FakeServer} as the engine does, but on the test's thread and a step at a time. It stores each
 * transaction's changes together with its checkpoint, so any repeat is the reader's.
 */
public final class FakeSink implements AutoCloseable {
    private static final int MAX_STEPS = 10_000;

    private final FakeServer server;
    private final Start start;
    private final Map<String, byte[]> entries = new TreeMap<>();
    private final List<Boundary> boundaries = new ArrayList<>();
    private final List<String> changes = new ArrayList<>();
    private final Mirror mirror = new Mirror();
    private Selection selection;
    private Consumer<ChangeEvent> whileDecoding = change -> {};
    private ChangeStream stream;
    private ChangeStream.Reading reading;
    private boolean atEndOfLog;

    public FakeSink(FakeServer server, Start start, Selection selection) {
        this.server = server;
        this.start = start;
        this.selection = selection;
    }

    /** Shows it each change as that is decoded, before anything of its transaction is stored. It may throw. */
    public FakeSink whileDecoding(Consumer<ChangeEvent> action) {
        whileDecoding = action;
        return this;
    }

    /** Reads to the end of the log, and finishes any snapshot. */
    public FakeSink catchUp() {
        atEndOfLog = false;
        return runUntil(this::hasCaughtUp);
    }

    /** As {@link #catchUp}, and calls the remedy whenever the connection is lost. Returns how often that was. */
    public int catchUpThroughCuts(Consumer<FakeSink> remedy) {
        for (int cuts = 0; cuts < MAX_STEPS; cuts++) {
            try {
                catchUp();
                return cuts;
            } catch (TransientException cut) {
                remedy.accept(this);
            }
        }
        throw new AssertionError("The sink never gets past " + position() + ".");
    }

    public FakeSink runUntil(BooleanSupplier done) {
        for (int steps = 0; !done.getAsBoolean(); steps++) {
            if (steps == MAX_STEPS) {
                throw new AssertionError("The sink would run for ever at " + position() + ".");
            }
            step();
        }
        return this;
    }

    public boolean hasCaughtUp() {
        return atEndOfLog && !reading.snapshot().hasWork();
    }

    /** Connects if need be, then gives the snapshot its turn or else takes the reader's next item. */
    public void step() {
        if (stream == null) {
            stream = new ServerChangeStream(
                    server.access(), new ServerGroup(List.of(FakeServer.SETTINGS), Duration.ZERO), request());
        }
        if (reading == null) {
            reading = stream.connect(position(), null);
        }
        atEndOfLog = false;
        Snapshot snapshot = reading.snapshot();
        ReadPlace place = snapshot.hasWork() ? reading.reader().place() : null;
        if (place != null && snapshot.wantsTurn(place)) {
            snapshot.step(place).forEach(this::take);
        } else {
            take(reading.reader().next());
        }
    }

    private void take(StreamItem item) {
        List<ChangeEvent> decoded = new ArrayList<>();
        if (item instanceof CommittedTransaction transaction) {
            Boundary end = transaction.decode((change, size) -> {
                reading.snapshot().note(change, size);
                whileDecoding.accept(change);
                decoded.add(change);
            });
            store(decoded, end);
        } else if (item instanceof SnapshotRows part) {
            part.rows().accept((change, size) -> decoded.add(change));
            decoded.removeIf(SnapshotMarker.class::isInstance);
            store(decoded, new Boundary(position(), part.entries(), List.of()));
            if (part.stored() != null) {
                part.stored().complete(null);
            }
        } else if (item instanceof Boundary boundary) {
            store(decoded, boundary);
        } else if (item instanceof StreamItem.EndOfLog) {
            atEndOfLog = true;
        }
    }

    private void store(List<ChangeEvent> decoded, Boundary boundary) {
        for (ChangeEvent change : decoded) {
            changes.add(Script.spell(change));
            mirror.apply(change);
        }
        boundary.statements().forEach(reading.snapshot()::note);
        boundary.entries().forEach(this::store);
        reading.snapshot().drainEntries().forEach(this::store);
        boundaries.add(boundary);
    }

    private void store(CheckpointEntry entry) {
        entries.compute(entry.key(), (key, old) -> entry.value());
    }

    /** Drops the connection, as after its loss. The next step makes another for the same stream. */
    public FakeSink reconnect() {
        if (reading != null) {
            reading.close();
        }
        reading = null;
        atEndOfLog = false;
        return this;
    }

    /** Forgets all but what it has stored, as a new process would. */
    public FakeSink restart() {
        reconnect();
        if (stream != null) {
            stream.close();
        }
        stream = null;
        return this;
    }

    public FakeSink restartWith(Selection another) {
        selection = another;
        return restart();
    }

    /** What it would ask for after a restart. */
    public ChangeRequest request() {
        return new ChangeRequest(
                selection, start, position(), new Stored(Map.copyOf(entries)), false, SnapshotRequests.NONE);
    }

    /** Null before the first boundary. */
    public Position position() {
        return boundaries.isEmpty()
                ? null
                : boundaries.get(boundaries.size() - 1).position();
    }

    public List<Boundary> boundaries() {
        return boundaries;
    }

    public Set<String> checkpointKeys() {
        return entries.keySet();
    }

    /** In the notation of the {@link Script}. */
    public List<String> changes() {
        return changes;
    }

    /** What the changes so far leave in a table that is keyed by {@code id}. */
    public List<Map<String, String>> rowsOf(String table) {
        return mirror.rowsOf(table);
    }

    @Override
    public void close() {
        restart();
    }

    private record Stored(Map<String, byte[]> entries) implements Checkpoint {
        @Override
        public Set<String> keys() {
            return entries.keySet();
        }

        @Override
        public byte[] get(String key) {
            return entries.get(key);
        }
    }
}
