package dev.tailrace.source.mysql;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.network.protocol.command.DumpBinaryLogCommand;
import dev.tailrace.client.Commands;
import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MySqlGtid;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.source.core.continuity.HighestGtids;
import dev.tailrace.source.core.flavour.ClusterNode;
import dev.tailrace.source.core.flavour.GaleraStatus;
import dev.tailrace.source.core.flavour.GtidState;
import dev.tailrace.source.core.flavour.Replication;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Asks nothing of a server that its version lacks: 5.5 has neither GTIDs nor a UUID. */
final class MySqlReplication implements Replication {
    private final Connection connection;
    private final @Nullable UUID uuid;
    private @Nullable Map<String, String> clusterVariables;

    MySqlReplication(Connection connection) {
        this.connection = connection;
        this.uuid = knowsGtids() ? UUID.fromString(value("@@server_uuid")) : null;
    }

    @Override
    public String identity() {
        return uuid != null ? uuid.toString() : "server_id " + value("@@server_id");
    }

    @Override
    public @Nullable ClusterNode clusterNode() {
        if (GaleraStatus.isLoaded(clusterVariables())) {
            return GaleraStatus.read(connection);
        }
        String group = clusterVariables().getOrDefault(GroupMember.GROUP_NAME, "");
        return group.isEmpty() ? null : GroupMember.read(connection, group);
    }

    private Map<String, String> clusterVariables() {
        if (clusterVariables == null) {
            clusterVariables = connection.show("GLOBAL VARIABLES WHERE Variable_name IN ('" + GroupMember.GROUP_NAME
                    + "', " + GaleraStatus.VARIABLES + ")");
        }
        return clusterVariables;
    }

    @Override
    public String endOfLogStatement() {
        return connection.version().atLeast(8, 2, 0) ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS";
    }

    @Override
    public @Nullable GtidPosition executed() {
        boolean gtids = knowsGtids() && value("@@GLOBAL.gtid_mode").equals("ON");
        return gtids ? executedSet(connection) : null;
    }

    static MySqlGtidSet executedSet(Connection connection) {
        return MySqlGtidSet.parse(requireNonNull(connection.value("@@GLOBAL.gtid_executed")));
    }

    @Override
    public GtidPosition parseGtids(String text) {
        return MySqlGtidSet.parse(text);
    }

    @Override
    public @Nullable GtidPosition gtidsAt(FilePosition position) {
        return null;
    }

    @Override
    public GtidPosition withUnlogged(GtidPosition logged) {
        return MySqlGtidSet.from(logged).union(purged(""));
    }

    @Override
    public MySqlGtidSet purged(String oldestFile) {
        return MySqlGtidSet.parse(value("@@GLOBAL.gtid_purged"));
    }

    @Override
    public GtidState gtidState() {
        GtidPosition executed = executed();
        return new GtidState(
                executed,
                executed == null ? List.of() : HighestGtids.of(executed).gtids(),
                List.of());
    }

    @Override
    public boolean isOwn(Gtid gtid) {
        return gtid instanceof MySqlGtid mySql && mySql.uuid().equals(uuid);
    }

    @Override
    public @Nullable String variableHidingUpdates() {
        boolean renamed = connection.version().atLeast(8, 0, 26);
        String logsUpdates = renamed ? "log_replica_updates" : "log_slave_updates";
        if (value("@@GLOBAL." + logsUpdates).equals("0")
                && (GaleraStatus.isLoaded(clusterVariables())
                        || !connection
                                .query("SHOW " + MySqlAdministration.wordForReplica(connection.version()) + " STATUS")
                                .isEmpty())) {
            return logsUpdates;
        }
        return null;
    }

    /** MySQL sends the original SQL whenever it has logged it. */
    @Override
    public byte[] dumpFrom(FilePosition position, long serverId, boolean originalSql) {
        return Commands.bytesOf(new DumpBinaryLogCommand(serverId, position.file(), position.offset()));
    }

    @Override
    public byte[] dumpAfter(GtidPosition gtids, long serverId, boolean originalSql) {
        return GtidDump.command(MySqlGtidSet.from(gtids), serverId);
    }

    private boolean knowsGtids() {
        return connection.version().atLeast(5, 6, 9);
    }

    private String value(String expression) {
        return requireNonNull(connection.value(expression));
    }
}
