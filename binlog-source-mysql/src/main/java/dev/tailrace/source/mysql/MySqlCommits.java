package dev.tailrace.source.mysql;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.source.core.flavour.CommitCheck;
import dev.tailrace.source.core.flavour.Commits;
import dev.tailrace.source.core.flavour.LogView;
import dev.tailrace.source.core.flavour.Obstacle;
import dev.tailrace.source.core.flavour.ReadableCheck;
import org.jspecify.annotations.Nullable;

record MySqlCommits(Connection connection) implements Commits {
    @Override
    public boolean isSemiSynchronous() {
        return connection
                .show("GLOBAL VARIABLES WHERE Variable_name IN"
                        + " ('rpl_semi_sync_master_enabled', 'rpl_semi_sync_source_enabled')")
                .containsValue("ON");
    }

    /** MySQL adds a GTID to {@code gtid_executed} after the storage engine has committed it. */
    @Override
    public ReadableCheck readableCheck(LogView log) {
        UncommittedTransactions uncommitted = new UncommittedTransactions(connection, log);
        return position -> {
            GtidPosition gtids = position.gtids();
            GtidPosition executed = gtids == null ? null : new MySqlReplication(connection).executed();
            if (gtids == null || executed == null) {
                return uncommitted.obstacleTo(position.file());
            }
            return executed.containsAll(gtids) && !anyIsOnlyLogged(gtids) ? null : Obstacle.COMMIT_UNDER_WAY;
        };
    }

    /** 5.6 adds a GTID as soon as it is logged, but its session owns it until the commit. */
    private boolean anyIsOnlyLogged(GtidPosition executed) {
        return !connection.version().atLeast(5, 7, 6)
                && !UncommittedTransactions.owned(connection)
                        .intersect(MySqlGtidSet.from(executed))
                        .isEmpty();
    }

    @Override
    public CommitCheck commitCheck(LogView log) {
        return new CommitCheck() {
            private MySqlGtidSet executed = MySqlGtidSet.empty();

            @Override
            public @Nullable Obstacle obstacleTo(Gtid justRead) {
                if (!executed.contains(justRead)) {
                    executed = MySqlReplication.executedSet(connection);
                }
                return executed.contains(justRead) ? null : Obstacle.COMMIT_UNDER_WAY;
            }
        };
    }
}
