package dev.tailrace.domain.source;

import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.stream.BinlogDecoder;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFacts;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.usage.UsageReader;
import java.math.BigInteger;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/** Reads binlogs. Found by {@link ServiceLoader}. Only the checks connect at once. */
public interface Source {
    /** The changes that a group of servers commits, from a checkpoint or the request's start. */
    ChangeStream changes(ServerGroup servers, ChangeRequest request);

    /** The GTIDs of a server, each only once its rows can be read there. */
    GtidStream gtids(ServerSettings server);

    /** Where a server's log ends, which a stream that is held back cannot tell. */
    HeadProbe head(ServerSettings server);

    /** The changes in binlog files, with no server. */
    BinlogDecoder decoder(Selection selection);

    /**
     * For these files, in this order, with the definitions that later tables prove for their time. It reads them through,
     * and connects, at once.
     */
    BinlogDecoder decoder(Selection selection, List<? extends StoredBinlog> files, LaterTables later);

    /** What fills binlog files. */
    UsageReader usage(List<? extends StoredBinlog> files, Selection selection);

    /** What fills a server's log, from a start to its present end. It connects at once, and disturbs no stream. */
    UsageReader usage(ServerSettings server, Start start, Selection selection);

    /** What a checkpoint says of tables' copies. A table that it leaves out has none due. */
    List<CopyState> copiesIn(Checkpoint checkpoint);

    /** The same for a change to a checkpoint. Empty if that is about something else. */
    Optional<CopyState> copyIn(CheckpointEntry entry);

    /** Whether the sink had taken up one of its {@link SnapshotRequests} when it stored the checkpoint. */
    boolean hasTakenRequest(Checkpoint checkpoint, String id);

    /** The next AUTO_INCREMENT value of each of these tables, which all have such a column. It connects at once. */
    Map<TableName, BigInteger> nextAutoIncrements(ServerSettings server, List<TableName> tables);

    /** The names of the databases that the account can see, in order. It connects at once. */
    List<String> databases(ServerSettings server);

    /** The definitions that a server has now of the admitted tables, as their rows have them. It connects at once. */
    List<Table> definitions(ServerSettings server, TableFilter tables);

    /** The facts of those of these tables that exist, and that the account can see. It connects at once. */
    Map<TableName, TableFacts> factsOf(ServerSettings server, Set<TableName> tables);

    /**
     * The certificate that a server presents, unverified, or empty if it offers no TLS. It connects at once, and sends
     * no user, password or client certificate. {@link CertificateFingerprint#of} gives what pins it. MariaDB 11.4 and
     * later make up a new one at each start, which needs no pin, so pin only what a login has refused.
     */
    Optional<X509Certificate> presentedCertificate(ServerSettings server);

    /** Whether each server, in order, could serve {@link #changes}. It changes nothing, and disturbs no stream. */
    List<ServerReport> checkChanges(ServerGroup servers, ChangeRequest request);

    /** Whether the server could serve {@link #gtids}. It changes nothing, and disturbs no stream. */
    ServerReport checkGtids(ServerSettings server);
}
