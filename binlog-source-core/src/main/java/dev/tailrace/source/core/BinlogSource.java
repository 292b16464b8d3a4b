package dev.tailrace.source.core;

import dev.tailrace.client.SocketConnection;
import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.CopyState;
import dev.tailrace.domain.source.GtidStream;
import dev.tailrace.domain.source.HeadProbe;
import dev.tailrace.domain.source.LaterTables;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.StoredBinlog;
import dev.tailrace.domain.stream.BinlogDecoder;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFacts;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.usage.UsageReader;
import dev.tailrace.format.file.FileDecoder;
import dev.tailrace.format.file.FileUsage;
import dev.tailrace.source.core.check.Inspection;
import dev.tailrace.source.core.feed.GtidFeed;
import dev.tailrace.source.core.history.CatalogueFacts;
import dev.tailrace.source.core.history.CatalogueScan;
import dev.tailrace.source.core.history.ProvedFileHistory;
import dev.tailrace.source.core.hosts.HostsCheck;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerHeadProbe;
import dev.tailrace.source.core.snapshot.AutoIncrements;
import dev.tailrace.source.core.snapshot.CopyStates;
import dev.tailrace.source.core.stream.PositionCheck;
import dev.tailrace.source.core.stream.ServerChangeStream;
import dev.tailrace.source.core.stream.ServerUsage;
import java.math.BigInteger;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/** The {@link Source} that {@link ServiceLoader} finds. The banner of each server or file then picks its flavour. */
public final class BinlogSource implements Source {
    @Override
    public ChangeStream changes(ServerGroup servers, ChangeRequest request) {
        return new ServerChangeStream(new ServerAccess(), servers, request);
    }

    @Override
    public GtidStream gtids(ServerSettings server) {
        return new GtidFeed(server);
    }

    @Override
    public HeadProbe head(ServerSettings server) {
        return new ServerHeadProbe(server);
    }

    @Override
    public BinlogDecoder decoder(Selection selection) {
        return new FileDecoder(selection);
    }

    @Override
    public BinlogDecoder decoder(Selection selection, List<? extends StoredBinlog> files, LaterTables later) {
        return new FileDecoder(selection, ProvedFileHistory.of(selection, files, later));
    }

    @Override
    public UsageReader usage(List<? extends StoredBinlog> files, Selection selection) {
        return new FileUsage(files, selection);
    }

    @Override
    public UsageReader usage(ServerSettings server, Start start, Selection selection) {
        return ServerUsage.open(server, start, selection);
    }

    @Override
    public List<CopyState> copiesIn(Checkpoint checkpoint) {
        return CopyStates.in(checkpoint);
    }

    @Override
    public Optional<CopyState> copyIn(CheckpointEntry entry) {
        return CopyStates.in(entry);
    }

    @Override
    public boolean hasTakenRequest(Checkpoint checkpoint, String id) {
        return CopyStates.hasTakenRequest(checkpoint, id);
    }

    @Override
    public Map<TableName, BigInteger> nextAutoIncrements(ServerSettings server, List<TableName> tables) {
        return AutoIncrements.of(server, tables);
    }

    @Override
    public List<String> databases(ServerSettings server) {
        try (ServerAccess access = new ServerAccess()) {
            return access.connect(server).connection().query("SHOW DATABASES").stream()
                    .map(row -> Objects.requireNonNull(row.get(0)))
                    .sorted()
                    .toList();
        }
    }

    @Override
    public List<Table> definitions(ServerSettings server, TableFilter tables) {
        try (ServerAccess access = new ServerAccess()) {
            return CatalogueScan.of(access.connect(server), tables).definitions(tables);
        }
    }

    @Override
    public Map<TableName, TableFacts> factsOf(ServerSettings server, Set<TableName> tables) {
        return CatalogueFacts.of(server, tables);
    }

    @Override
    public Optional<X509Certificate> presentedCertificate(ServerSettings server) {
        return SocketConnection.presentedCertificate(server);
    }

    @Override
    public List<ServerReport> checkChanges(ServerGroup servers, ChangeRequest request) {
        PositionCheck position = new PositionCheck(servers, request);
        List<ServerReport> reports = servers.members().stream()
                .map(member -> new Inspection(member).ofChanges(request, servers.failsOver(), position::on))
                .toList();
        return servers.failsOver() && request.resumeAt() == null ? HostsCheck.addTo(reports, servers) : reports;
    }

    @Override
    public ServerReport checkGtids(ServerSettings server) {
        return new Inspection(server).ofFeed();
    }
}
