package dev.tailrace.source.mysql;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.source.core.flavour.Administration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** MySQL keeps a setting itself since 8.0, and renamed its replication statements in 8.0.22. */
final class MySqlAdministration extends Administration {
    private static final String ORIGINAL_SQL = "binlog_rows_query_log_events";

    /** The mode moves only one step at a time. */
    private static final List<String> GTID_MODES = List.of("OFF", "OFF_PERMISSIVE", "ON_PERMISSIVE", "ON");

    MySqlAdministration(Connection connection) {
        super(
                connection,
                "'" + ORIGINAL_SQL + "', 'gtid_mode', 'innodb_native_foreign_keys', 'partial_revokes',"
                        + " 'binlog_expire_logs_auto_purge'");
    }

    static String wordForReplica(ServerVersion version) {
        return version.atLeast(8, 0, 22) ? "REPLICA" : "SLAVE";
    }

    @Override
    protected List<Fix> persist(String variable, String value) {
        return connection.version().atLeast(8, 0, 0)
                ? List.of(Fix.sql("SET PERSIST " + assignment(variable, value)))
                : super.persist(variable, value);
    }

    @Override
    public String replicationPrivileges() {
        return "REPLICATION SLAVE, REPLICATION CLIENT";
    }

    @Override
    public List<Fix> toEnableGtids() {
        String mode = Objects.requireNonNullElse(variable("gtid_mode"), "OFF");
        if (mode.equals("ON")) {
            return List.of();
        }
        if (!connection.version().atLeast(5, 7, 6)) {
            return List.of(
                    changeAtRestart("enforce_gtid_consistency", "ON"),
                    changeAtRestart("log_slave_updates", "ON"),
                    changeAtRestart("gtid_mode", "ON"));
        }
        List<Fix> fixes = new ArrayList<>(change("enforce_gtid_consistency", "ON"));
        for (String step : GTID_MODES.subList(GTID_MODES.indexOf(mode) + 1, GTID_MODES.indexOf("ON"))) {
            fixes.add(changeForNow("gtid_mode", step));
        }
        fixes.addAll(change("gtid_mode", "ON"));
        return fixes;
    }

    @Override
    public @Nullable Finding obstacleToFeed() {
        return null;
    }

    @Override
    public String originalSqlVariable() {
        return ORIGINAL_SQL;
    }

    /** Since 9.6 the SQL layer runs cascades, unless this variable leaves them to InnoDB. */
    @Override
    public boolean logsCascades() {
        return connection.version().atLeast(9, 6, 0) && !"ON".equals(variable("innodb_native_foreign_keys"));
    }

    @Override
    public boolean grantsByPattern() {
        return !"ON".equals(variable("partial_revokes"));
    }

    @Override
    public List<Map<String, String>> channels() {
        return connection.records("SHOW " + wordForReplica(connection.version()) + " STATUS");
    }

    @Override
    public Map<String, String> replicaFilters() {
        Map<String, String> filters = new HashMap<>();
        try {
            for (List<@Nullable String> row : connection.query(
                    "SELECT FILTER_NAME, FILTER_RULE FROM performance_schema.replication_applier_global_filters")) {
                filters.put(requireNonNull(row.get(0)), requireNonNull(row.get(1)));
            }
        } catch (ServerErrorException unknownOrDenied) {
            // Before 8.0, or without SELECT on that table, only a channel's status shows them.
        }
        return filters;
    }

    @Override
    public String channelsPrivilege() {
        return "REPLICATION CLIENT";
    }

    @Override
    protected String startReplication() {
        return "START " + wordForReplica(connection.version());
    }
}
