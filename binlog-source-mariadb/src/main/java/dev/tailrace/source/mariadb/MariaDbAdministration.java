package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.source.core.flavour.Administration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** MariaDB always has GTIDs, keeps a setting only in its option file, and split its privileges in 10.5. */
final class MariaDbAdministration extends Administration {
    private static final String SCHEDULING = "binlog_optimize_thread_scheduling";
    private static final String STORAGE = "binlog_storage_engine";
    private static final String ORIGINAL_SQL = "binlog_annotate_row_events";

    /** Asking again would only fill the server's audit log. */
    private boolean statusDenied;

    MariaDbAdministration(Connection connection) {
        super(connection, "'" + SCHEDULING + "', '" + ORIGINAL_SQL + "', '" + STORAGE + "'");
    }

    @Override
    public String replicationPrivileges() {
        return "REPLICATION SLAVE, "
                + (connection.version().atLeast(10, 5, 2) ? "BINLOG MONITOR" : "REPLICATION CLIENT");
    }

    @Override
    public List<Fix> toEnableGtids() {
        return List.of();
    }

    /** From 12.3, a storage engine can hold the binlog. Its events have no offsets, on which every proof here rests. */
    @Override
    public @Nullable Finding unreadableLog() {
        String engine = variable(STORAGE);
        if (engine == null || engine.isEmpty()) {
            return null;
        }
        return Finding.failure(
                "binlog",
                STORAGE + " is " + engine + ", and Tailrace reads only the traditional binlog files. Restart the server"
                        + " without that option, or read from a replica that has log_slave_updates and lacks it.",
                List.of());
    }

    @Override
    public @Nullable Finding obstacleToFeed() {
        if (!"OFF".equals(variable(SCHEDULING))) {
            return null;
        }
        return Finding.failure(
                "visibility",
                SCHEDULING
                        + " is OFF, so the server cannot tell which transactions are readable. Restart it with the default.",
                List.of(changeAtRestart(SCHEDULING, "ON")));
    }

    @Override
    public String originalSqlVariable() {
        return ORIGINAL_SQL;
    }

    @Override
    public boolean logsCascades() {
        return false;
    }

    @Override
    public boolean grantsByPattern() {
        return true;
    }

    @Override
    public @Nullable List<Map<String, String>> channels() {
        if (!statusDenied) {
            try {
                return connection.records("SHOW ALL SLAVES STATUS");
            } catch (ServerErrorException denied) {
                statusDenied = true;
            }
        }
        return channelsAsAnyoneSeesThem();
    }

    /** The first two of these status variables tell only of the connection that has no name. */
    private @Nullable List<Map<String, String>> channelsAsAnyoneSeesThem() {
        Map<String, String> status = connection.show(
                "STATUS WHERE Variable_name IN ('Slave_running', 'Slave_heartbeat_period', 'Slaves_running')");
        boolean everConfigured = CommitStatus.hadPrimary(status);
        if ("ON".equals(status.get("Slave_running")) || (CommitStatus.isApplying(status) && !everConfigured)) {
            // These variables have the names of the status's columns for filters.
            return List.of(replicaFilters());
        }
        List<@Nullable String> positions =
                connection.query("SELECT @@gtid_slave_pos, @@gtid_current_pos").get(0);
        String applied = requireNonNull(positions.get(0));
        // Nothing here shows a RESET SLAVE ALL. A promoted replica is known only once it has written past its position.
        boolean stopped = everConfigured
                ? applied.equals(positions.get(1)) || isReadOnly()
                : !applied.isEmpty() && applied.equals(positions.get(1)) && isReadOnly();
        return stopped ? null : List.of();
    }

    @Override
    public Map<String, String> replicaFilters() {
        return connection.show("GLOBAL VARIABLES LIKE 'replicate\\_%'");
    }

    @Override
    public String channelsPrivilege() {
        return connection.version().atLeast(10, 5, 9) ? "SLAVE MONITOR" : "SUPER";
    }

    @Override
    protected String startReplication() {
        return "START ALL SLAVES";
    }
}
