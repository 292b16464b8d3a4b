package dev.tailrace.sink.sql;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.Mirror;
import dev.tailrace.domain.sink.MirrorReader;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.MirrorSettings;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.replay.Replay;
import dev.tailrace.sink.sql.replay.StaleTables;
import dev.tailrace.sink.sql.state.Lease;
import dev.tailrace.sink.sql.state.StateTable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A mirror in a SQL database. Rows and checkpoint commit together, so after any failure the target's own checkpoint says
 * what it has, also of a commit whose answer was lost.
 */
public final class SqlSink implements CheckpointingSink {
    /** Batches are an eighth of this. */
    private static final long BYTES_IN_FLIGHT = 16 << 20;

    private final MirrorSettings settings;
    private final int maxTables;
    private final StaleTables stale;
    private final Lease lease;
    private @Nullable Replay replay;

    SqlSink(MirrorSettings settings, int maxTables) {
        this.maxTables = maxTables;
        this.settings = settings;
        stale = new StaleTables(settings.mapping());
        lease = new Lease(settings);
    }

    @Override
    public Optional<Mirror> mirror() {
        return Optional.of(stale);
    }

    @Override
    public boolean startsWithSnapshot() {
        return true;
    }

    @Override
    public boolean commitsWholeTransactions() {
        return true;
    }

    @Override
    public int maxTablesPerBatch() {
        return maxTables;
    }

    /** One is encoded while the other is applied. */
    @Override
    public int maxBatchesInFlight() {
        return 2;
    }

    @Override
    public OptionalLong preferredBytesInFlight() {
        return OptionalLong.of(BYTES_IN_FLIGHT);
    }

    @Override
    public void check() {
        try (Session session = settings.sessions().get()) {
            session.catalogue().checkRights(new StateTable(session, settings).name());
        }
    }

    @Override
    public List<Finding> checkTables(Supplier<List<Table>> tables, Predicate<TableName> copied) {
        try (Session session = settings.sessions().get()) {
            return new TablesCheck(settings, session).of(tables.get(), copied);
        }
    }

    @Override
    public Checkpoint storedCheckpoint() {
        try (Session session = settings.sessions().get()) {
            return new StateTable(session, settings).checkpoint();
        }
    }

    @Override
    public Optional<MirrorReader> openReader() {
        return Optional.of(new SqlReader(settings));
    }

    @Override
    public Checkpoint takeOver() {
        close();
        Session session = settings.sessions().get();
        try {
            StateTable state = new StateTable(session, settings);
            state.createIfAbsent();
            lease.take(session, state);
            replay = new Replay(settings, session, state, stale);
            return replay.start();
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public CompletionStage<?> write(Batch batch) {
        return requireNonNull(replay, "The sink has not taken over.").write(batch);
    }

    @Override
    public void close() {
        if (replay != null) {
            replay.close();
            replay = null;
        }
    }
}
