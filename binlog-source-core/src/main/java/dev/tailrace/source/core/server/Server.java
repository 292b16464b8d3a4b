package dev.tailrace.source.core.server;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.source.core.flavour.Administration;
import dev.tailrace.source.core.flavour.Flavour;
import dev.tailrace.source.core.flavour.LogStart;
import dev.tailrace.source.core.flavour.Replication;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One connection to a server of a known flavour. Once it has been asked for its log, it takes no more queries. */
public final class Server implements AutoCloseable {
    private static final long LARGEST_REQUESTABLE_OFFSET = 0xFFFF_FFFFL;

    private final Connection connection;
    private final ServerSettings settings;
    private final Supplier<Server> anotherConnection;
    private final Runnable release;
    private final Flavour flavour;
    private final Dialect dialect;
    private final Replication replication;
    private final String identity;
    private final boolean writesLog;
    private @Nullable Administration administration;
    private @Nullable Server successor;

    /** @param anotherConnection opens another connection to this server */
    Server(Connection connection, ServerSettings settings, Supplier<Server> anotherConnection, Runnable release) {
        this.anotherConnection = anotherConnection;
        this.connection = connection;
        this.settings = settings;
        this.release = release;
        this.flavour = Flavour.of(connection.version());
        this.dialect = new Dialect(
                connection.version(), flavour.traitsOf(connection.version()), new ServerExtensions(anotherConnection));
        this.replication = flavour.replication(connection);
        this.identity = replication.identity();
        this.writesLog = !Set.of("0", "OFF").contains(requireNonNull(connection.value("@@log_bin")));
    }

    public Connection connection() {
        return connection;
    }

    public ServerVersion version() {
        return connection.version();
    }

    public Dialect dialect() {
        return dialect;
    }

    public Flavour flavour() {
        return flavour;
    }

    public Replication replication() {
        return replication;
    }

    public Administration administration() {
        if (administration == null) {
            administration = flavour.administration(connection);
        }
        return administration;
    }

    /** The failure of a replica that leaves what it applies out of its own log; null for any other server. */
    public @Nullable Finding unloggedUpdates() {
        String variable = replication.variableHidingUpdates();
        return variable == null ? null : administration().unloggedReplica(variable, replication.clusterNode() != null);
    }

    public String identity() {
        return identity;
    }

    /** The instances of an Aurora cluster can share an identity, but only the writer has a binlog. */
    boolean writesLog() {
        return writesLog;
    }

    public String address() {
        return settings.address();
    }

    /** Where the next transaction will be written. The last ones before it may not be readable yet. */
    public FilePosition endOfLog() {
        List<List<@Nullable String>> status = connection.query(replication.endOfLogStatement());
        if (status.isEmpty()) {
            throw new TailraceException("The server at " + address() + " writes no binlog. "
                    + "Start it with log_bin, a server_id and binlog_format=ROW.");
        }
        List<@Nullable String> row = status.get(0);
        return new FilePosition(requireNonNull(row.get(0)), Long.parseLong(requireNonNull(row.get(1))));
    }

    /** The end of each file that the server still has, oldest first. */
    public List<FilePosition> logFiles() {
        List<FilePosition> ends = new ArrayList<>();
        for (List<@Nullable String> row : connection.query("SHOW BINARY LOGS")) {
            ends.add(new FilePosition(requireNonNull(row.get(0)), Long.parseLong(requireNonNull(row.get(1)))));
        }
        return ends;
    }

    public ServerLog logFrom(FilePosition position, boolean originalSql) {
        if (position.offset() <= LARGEST_REQUESTABLE_OFFSET) {
            return dump(replication.dumpFrom(position, settings.serverId(), originalSql), null, originalSql);
        }
        // The request has only 32 bits for the offset, so a later one is reached by reading up to it.
        ServerLog log = logFrom(new FilePosition(position.file(), FilePosition.FIRST_EVENT), originalSql);
        while (!log.hasReached(position)) {
            log.next();
        }
        return log;
    }

    /** Every transaction that is not in the position. */
    public ServerLog logAfter(GtidPosition gtids, boolean originalSql) {
        return dump(replication.dumpAfter(gtids, settings.serverId(), originalSql), gtids, originalSql);
    }

    private ServerLog dump(byte[] command, @Nullable GtidPosition skipped, boolean originalSql) {
        long heartbeat = settings.heartbeat().toNanos();
        // MySQL 8.0.26 renamed these variables. Setting one that a server does not read does no harm.
        connection.execute("SET @master_binlog_checksum = 'CRC32', @source_binlog_checksum = 'CRC32', "
                + "@master_heartbeat_period = " + heartbeat + ", @source_heartbeat_period = " + heartbeat);
        return new ServerLog(connection.dump(command), dialect, flavour.events(), address(), (boundary, failure) -> {
            successor = anotherConnection.get();
            return successor.logPast(boundary, failure, skipped, originalSql);
        });
    }

    /**
     * Every fault of a dump has the same error code, so the list of files has to tell whether the server stopped inside
     * one. If it did not, the failure stands.
     */
    private ServerLog logPast(
            FilePosition boundary, ServerErrorException failure, @Nullable GtidPosition skipped, boolean originalSql) {
        List<FilePosition> ends =
                logFiles().stream().filter(end -> end.compareTo(boundary) > 0).toList();
        if (ends.isEmpty() || !ends.get(0).file().equals(boundary.file())) {
            throw failure;
        }
        LogStart start = ends.size() == 1
                ? null
                : flavour.pastTornFile(
                        replication, boundary, new FilePosition(ends.get(1).file(), FilePosition.FIRST_EVENT), skipped);
        if (start instanceof LogStart.AtOffset offset) {
            return logFrom(offset.position(), originalSql);
        }
        if (start instanceof LogStart.AfterGtids after) {
            return logAfter(after.gtids(), originalSql);
        }
        throw new TailraceException(
                "The log of " + address() + " cannot be read after " + boundary
                        + ", and committed changes may be missing: " + failure.getMessage()
                        + " Connect to a server that has them, or copy the tables afresh and set a position with 'tailrace checkpoint set'.",
                failure);
    }

    @Override
    public void close() {
        release.run();
        if (successor != null) {
            successor.close();
        }
    }
}
