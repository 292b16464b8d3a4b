package dev.tailrace.source.core.stream;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.format.transaction.PreparedTransactions;
import dev.tailrace.format.transaction.TransactionAssembler;
import dev.tailrace.source.core.continuity.OriginRecorder;
import dev.tailrace.source.core.history.ServerHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes every {@link Boundary} of one connection: it alone moves the position, and gathers the entries to go with it. */
final class PositionTracker {
    private final String server;
    private final ServerHistory history;
    private final PreparedTransactions prepared;
    private final OriginRecorder origins;
    private final List<CheckpointEntry> entries = new ArrayList<>();
    private Position position;
    private @Nullable FileCreation fileCreation;

    /** @param server whose log is being read, which need not be the one that the start came from */
    PositionTracker(
            Position start,
            String server,
            ServerHistory history,
            PreparedTransactions prepared,
            OriginRecorder origins) {
        this.position = start;
        this.server = server;
        this.history = history;
        this.prepared = prepared;
        this.origins = origins;
    }

    Position position() {
        return position;
    }

    /** The same GTIDs at a later offset, with no transaction between. */
    Position at(FilePosition here) {
        return new Position(position.gtids(), here, server);
    }

    /** Of the file being read. */
    @Nullable
    FileCreation fileCreation() {
        return fileCreation;
    }

    /** The entry goes with the next boundary. */
    void store(CheckpointEntry entry) {
        entries.add(entry);
    }

    /** The position moves to the head of a new file, so that a quiet stream outlives a purge. */
    Boundary enterFile(FilePosition here, Instant created) {
        fileCreation = new FileCreation(server, here.file(), created.getEpochSecond());
        store(fileCreation.toEntry());
        if (server.equals(position.server())
                && !here.file().equals(position.file().file())
                && here.compareTo(position.file()) > 0) {
            position = at(new FilePosition(here.file(), FilePosition.FIRST_EVENT));
        }
        return stay();
    }

    /** @param end of the transaction */
    Boundary pass(TransactionAssembler.Outcome outcome, FilePosition end, long firstChangeTime) {
        history.reached(end);
        origins.passed(outcome.transaction(), outcome.matteredToSink(), firstChangeTime);
        GtidPosition gtids = position.gtids();
        Gtid gtid = outcome.transaction().gtid();
        position = new Position(gtids == null || gtid == null ? gtids : gtids.with(gtid), end, server);
        return new Boundary(position, drainEntries(), outcome.statements(), outcome.cascades());
    }

    /** The same position again, for the sake of its entries. */
    Boundary stay() {
        return new Boundary(position, drainEntries(), List.of());
    }

    private List<CheckpointEntry> drainEntries() {
        history.drainTo(entries);
        prepared.drainTo(entries);
        origins.drainTo(entries);
        if (entries.isEmpty()) {
            return List.of();
        }
        List<CheckpointEntry> drained = List.copyOf(entries);
        entries.clear();
        return drained;
    }
}
