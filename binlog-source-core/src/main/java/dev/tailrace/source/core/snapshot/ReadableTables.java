package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.source.core.commit.CommitGate;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Makes sure that a SELECT of a table sees all that the stream has passed, since a server logs before it commits.
 *
 * <p>There is no proof on MySQL without GTIDs before 5.7.6 or with {@code binlog_order_commits=OFF}, on MariaDB with
 * {@code binlog_optimize_thread_scheduling=OFF}, and on an idle MariaDB whose last transaction came just after a
 * rotation. A locking read stands in for it only for InnoDB, and not on MySQL 8.0 before 8.0.22, which wants a write
 * privilege for one. Those wait for the proof.
 */
final class ReadableTables {
    /** One wait counts for so many tables. On a busy server, nearly every table would wait. */
    private static final int TABLES_AHEAD = 256;

    private final SnapshotPlan plan;
    private final CommitGate commits;
    private final TableQueries queries;

    /** Of the next tables to copy, those that no change has touched since the last wait. */
    private final Set<TableName> untouched = new HashSet<>();

    ReadableTables(SnapshotPlan plan, CommitGate commits, TableQueries queries) {
        this.plan = plan;
        this.commits = commits;
        this.queries = queries;
    }

    /** Returns false if the server has no proof, so that only a locking read is sure to see them. */
    boolean await(TableName table, Position position) {
        if (untouched.contains(table)) {
            return true;
        }
        if (!commits.awaitReadable(position, () -> queries.canLock(table))) {
            return false;
        }
        untouched.clear();
        plan.due().limit(TABLES_AHEAD).forEach(each -> untouched.add(each.name));
        return true;
    }

    void touch(TableName table) {
        untouched.remove(table);
    }

    void touch(Predicate<TableName> tables) {
        untouched.removeIf(tables);
    }
}
