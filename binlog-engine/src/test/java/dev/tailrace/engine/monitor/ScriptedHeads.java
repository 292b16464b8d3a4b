package dev.tailrace.engine.monitor;

import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.CopyState;
import dev.tailrace.domain.source.GtidStream;
import dev.tailrace.domain.source.HeadProbe;
import dev.tailrace.domain.source.LaterTables;
import dev.tailrace.domain.source.LogHead;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.StoredBinlog;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.stream.BinlogDecoder;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFacts;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.usage.UsageReader;
import java.math.BigInteger;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** A source that can only say where its log ends, and has no snapshots. */
public final class ScriptedHeads implements Source, HeadProbe {
    public static final ServerSettings SERVER = new ServerSettings(
            "127.0.0.1",
            1,
            new Login("cdc", ""),
            TlsSettings.of(TlsSettings.Mode.DISABLED),
            1,
            Duration.ZERO,
            Duration.ZERO,
            Duration.ZERO);

    final AtomicInteger questions = new AtomicInteger();
    final CountDownLatch closed = new CountDownLatch(1);

    @Override
    public HeadProbe head(ServerSettings server) {
        return this;
    }

    @Override
    public LogHead ask() {
        questions.incrementAndGet();
        Position end = new Position(null, new FilePosition("binlog.000001", 4), "a");
        return new LogHead(end, new ServerVersion(true, 101100), Instant.EPOCH);
    }

    @Override
    public void close() {
        closed.countDown();
    }

    @Override
    public ChangeStream changes(ServerGroup servers, ChangeRequest request) {
        throw new UnsupportedOperationException();
    }

    @Override
    public GtidStream gtids(ServerSettings server) {
        throw new UnsupportedOperationException();
    }

    @Override
    public BinlogDecoder decoder(Selection selection) {
        throw new UnsupportedOperationException();
    }

    @Override
    public BinlogDecoder decoder(Selection selection, List<? extends StoredBinlog> files, LaterTables later) {
        throw new UnsupportedOperationException();
    }

    @Override
    public UsageReader usage(List<? extends StoredBinlog> files, Selection selection) {
        throw new UnsupportedOperationException();
    }

    @Override
    public UsageReader usage(ServerSettings server, Start start, Selection selection) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<CopyState> copiesIn(Checkpoint checkpoint) {
        return List.of();
    }

    @Override
    public Optional<CopyState> copyIn(CheckpointEntry entry) {
        return Optional.empty();
    }

    @Override
    public Optional<X509Certificate> presentedCertificate(ServerSettings server) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<ServerReport> checkChanges(ServerGroup servers, ChangeRequest request) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean hasTakenRequest(Checkpoint checkpoint, String id) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<TableName, BigInteger> nextAutoIncrements(ServerSettings server, List<TableName> tables) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<TableName, TableFacts> factsOf(ServerSettings server, Set<TableName> tables) {
        throw new UnsupportedOperationException();
    }

    @Override
    public ServerReport checkGtids(ServerSettings server) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<String> databases(ServerSettings server) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<Table> definitions(ServerSettings server, TableFilter tables) {
        throw new UnsupportedOperationException();
    }
}
