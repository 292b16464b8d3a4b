package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.source.core.link.Connection;
import java.util.Map;

/**
 * How far MariaDB says that its commits have got. It reads these under the lock that also covers the commits
 * themselves.
 *
 * @param snapshot {@code Binlog_snapshot_file} and {@code Binlog_snapshot_position}
 * @param groupCommits how many groups of transactions have been committed
 * @param semiSyncWait whether a session is waiting for a replica
 */
record CommitStatus(FilePosition snapshot, long groupCommits, boolean semiSyncWait) {
    // Not GLOBAL, for which the server would add up the counters of all its sessions.
    static FilePosition readSnapshot(Connection connection) {
        return snapshotIn(connection.show("STATUS LIKE 'Binlog\\_snapshot%'"));
    }

    static CommitStatus read(Connection connection) {
        Map<String, String> status = connection.show("STATUS WHERE Variable_name IN ('Binlog_snapshot_file',"
                + " 'Binlog_snapshot_position', 'Binlog_group_commits', 'Rpl_semi_sync_master_wait_sessions')");
        return new CommitStatus(
                snapshotIn(status),
                Long.parseLong(requireNonNull(status.get("Binlog_group_commits"))),
                !status.getOrDefault("Rpl_semi_sync_master_wait_sessions", "0").equals("0"));
    }

    private static FilePosition snapshotIn(Map<String, String> status) {
        return new FilePosition(
                requireNonNull(status.get("Binlog_snapshot_file")),
                Long.parseLong(requireNonNull(status.get("Binlog_snapshot_position"))));
    }
}
