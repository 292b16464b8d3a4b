package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.MariaDbPosition;
import java.util.Map;

/**
 * How far MariaDB says that its commits have got. It reads the first three under the lock that also covers the commits
 * themselves, but into variables that all sessions share. So each may be from a later moment than the one before it.
 *
 * @param commits how many transactions have passed group commit
 * @param groups how many groups they made
 * @param snapshot {@code Binlog_snapshot_file} and {@code Binlog_snapshot_position}
 * @param semiSyncWait whether a session is waiting for a replica
 */
record CommitStatus(long commits, long groups, FilePosition snapshot, boolean semiSyncWait, Role role) {
    /**
     * What an account without SHOW SLAVE STATUS can see of replication.
     *
     * @param hadPrimary whether the unnamed connection has been set up since the server's start
     * @param following whether any connection is applying, even one whose primary is out of reach
     * @param replicas how many are connected
     */
    record Role(boolean readOnly, boolean hadPrimary, boolean following, long replicas) {}

    /** Listed only under {@code read_only}, which so needs no query of its own. */
    private static final String IF_READ_ONLY = "Uptime";

    // Not GLOBAL, for which the server would add up the counters of all its sessions. The list holds only
    // literals, because anything else in it makes the query a third slower.
    private static final String QUESTION = "STATUS WHERE Variable_name IN ('Binlog_commits', 'Binlog_group_commits',"
            + " 'Binlog_snapshot_file', 'Binlog_snapshot_position', 'Rpl_semi_sync_master_wait_sessions',"
            + " 'Slave_heartbeat_period', 'Slaves_running', 'Slaves_connected',"
            + " '" + IF_READ_ONLY + "') AND (Variable_name <> '" + IF_READ_ONLY + "'"
            + " OR CONCAT(@@GLOBAL.read_only) NOT IN ('0', 'OFF'))";

    static CommitStatus read(Connection connection) {
        Map<String, String> status = connection.show(QUESTION);
        return new CommitStatus(
                number(status, "Binlog_commits"),
                number(status, "Binlog_group_commits"),
                new FilePosition(
                        requireNonNull(status.get("Binlog_snapshot_file")), number(status, "Binlog_snapshot_position")),
                number(status, "Rpl_semi_sync_master_wait_sessions") > 0,
                new Role(
                        status.containsKey(IF_READ_ONLY),
                        hadPrimary(status),
                        isApplying(status),
                        number(status, "Slaves_connected")));
    }

    static boolean hadPrimary(Map<String, String> status) {
        return Double.parseDouble(status.getOrDefault("Slave_heartbeat_period", "0")) > 0;
    }

    /** Of named connections, the server says only how many are applying. */
    static boolean isApplying(Map<String, String> status) {
        return number(status, "Slaves_running") > 0;
    }

    /** Without the default scheduling, a group's transactions are committed only after all this has moved past them. */
    static boolean followsCommits(Connection connection) {
        return "1".equals(connection.value("@@GLOBAL.binlog_optimize_thread_scheduling"));
    }

    /** The last GTID of each domain that replication has committed here. */
    static MariaDbPosition applied(Connection connection) {
        return MariaDbPosition.parse(requireNonNull(connection.value("@@GLOBAL.gtid_slave_pos")));
    }

    private static long number(Map<String, String> status, String name) {
        return Long.parseLong(status.getOrDefault(name, "0"));
    }
}
