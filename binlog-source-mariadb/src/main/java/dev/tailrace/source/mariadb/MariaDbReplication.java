package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.network.protocol.command.DumpBinaryLogCommand;
import dev.tailrace.client.Commands;
import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.source.core.flavour.GaleraStatus;
import dev.tailrace.source.core.flavour.GtidState;
import dev.tailrace.source.core.flavour.Replication;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** MariaDB takes its GTID position in a user variable, followed by the plain dump command. */
final class MariaDbReplication implements Replication {
    private static final int UNDERSTANDS_GTIDS = 4;

    private final Connection connection;
    private final NodeIdentity identity;
    private @Nullable Long sharedDomain;

    MariaDbReplication(Connection connection) {
        this.connection = connection;
        identity = NodeIdentity.of(
                connection.show("GLOBAL VARIABLES WHERE Variable_name IN (" + NodeIdentity.VARIABLES + ")"));
    }

    static long serverIdOf(Connection connection) {
        return Long.parseLong(requireNonNull(connection.value("@@GLOBAL.server_id")));
    }

    @Override
    public String identity() {
        return identity.toString();
    }

    @Override
    public boolean isKnownAs(String stored) {
        NodeIdentity earlier = NodeIdentity.parse(stored);
        return earlier != null && identity.isSameServerAs(earlier);
    }

    @Override
    public @Nullable GaleraNode clusterNode() {
        return identity.galera() ? new GaleraNode(GaleraStatus.read(connection), identity, sharedDomain()) : null;
    }

    /** The domain of a Galera cluster's transactions; null unless the node has {@code wsrep_gtid_mode} on. */
    @Nullable
    Long sharedDomain() {
        if (sharedDomain == null && identity.domain() != null) {
            // A node that joins takes its donor's domain, whatever its variable says.
            sharedDomain = Long.valueOf(requireNonNull(connection.value(
                    connection.version().atLeast(10, 5, 1)
                            ? "SUBSTRING_INDEX(WSREP_LAST_SEEN_GTID(), '-', 1)"
                            : "@@GLOBAL.wsrep_gtid_domain_id")));
        }
        return sharedDomain;
    }

    @Override
    public String endOfLogStatement() {
        return "SHOW MASTER STATUS";
    }

    @Override
    public GtidPosition executed() {
        return MariaDbPosition.parse(requireNonNull(connection.value("@@gtid_binlog_pos")));
    }

    @Override
    public GtidPosition parseGtids(String text) {
        return MariaDbPosition.parse(text);
    }

    @Override
    public @Nullable GtidPosition gtidsAt(FilePosition position) {
        String gtids =
                connection.value("BINLOG_GTID_POS(" + Sql.literal(position.file()) + ", " + position.offset() + ")");
        return gtids == null ? null : MariaDbPosition.parse(gtids);
    }

    @Override
    public GtidPosition withUnlogged(GtidPosition logged) {
        return logged;
    }

    @Override
    public GtidPosition purged(String oldestFile) {
        return Objects.requireNonNullElse(
                gtidsAt(new FilePosition(oldestFile, FilePosition.FIRST_EVENT)), MariaDbPosition.empty());
    }

    /** In this order, because a replica logs a transaction before it counts it as applied. */
    @Override
    public GtidState gtidState() {
        List<@Nullable String> row =
                connection.query("SELECT @@gtid_slave_pos, @@gtid_binlog_state").get(0);
        List<Gtid> logged = GtidState.parseList(requireNonNull(row.get(1)));
        GtidPosition executed = MariaDbPosition.empty();
        for (Gtid gtid : logged) {
            executed = executed.with(gtid);
        }
        return new GtidState(executed, logged, GtidState.parseList(requireNonNull(row.get(0))));
    }

    @Override
    public boolean isOwn(Gtid gtid) {
        return gtid instanceof MariaDbGtid mariaDb
                && mariaDb.serverId() == identity.serverId()
                && !Objects.equals(sharedDomain(), mariaDb.domain());
    }

    /** SHOW SLAVE STATUS would need one more privilege. */
    @Override
    public @Nullable String variableHidingUpdates() {
        // Recent releases log the other Galera nodes' writes even without it, but none promises to.
        if ("0".equals(connection.value("@@GLOBAL.log_slave_updates"))
                && (identity.galera() || CommitStatus.isApplying(connection.show("STATUS LIKE 'Slaves_running'")))) {
            return "log_slave_updates";
        }
        return null;
    }

    @Override
    public byte[] dumpFrom(FilePosition position, long serverId, boolean originalSql) {
        // With skip_replication, which init_connect can set, the server would leave out the events so marked.
        connection.execute("SET skip_replication = 0, @mariadb_slave_capability = " + UNDERSTANDS_GTIDS);
        connection.execute("USE " + RunningThreads.READER_LABEL);
        return Commands.bytesOf(new DumpBinaryLogCommand(serverId, position.file(), position.offset(), originalSql));
    }

    @Override
    public byte[] dumpAfter(GtidPosition gtids, long serverId, boolean originalSql) {
        connection.execute("SET @slave_connect_state = '" + MariaDbPosition.from(gtids) + "'");
        return dumpFrom(new FilePosition("", FilePosition.FIRST_EVENT), serverId, originalSql);
    }
}
