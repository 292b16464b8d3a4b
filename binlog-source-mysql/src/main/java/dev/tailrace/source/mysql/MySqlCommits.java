package dev.tailrace.source.mysql;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.domain.position.Position;
import dev.tailrace.source.core.flavour.CommitCheck;
import dev.tailrace.source.core.flavour.Commits;
import dev.tailrace.source.core.link.Connection;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

record MySqlCommits(Connection connection) implements Commits {
    @Override
    public boolean isSemiSynchronous() {
        return connection
                .show("GLOBAL VARIABLES WHERE Variable_name IN"
                        + " ('rpl_semi_sync_master_enabled', 'rpl_semi_sync_source_enabled')")
                .containsValue("ON");
    }

    @Override
    public BooleanSupplier readable(Position position, Supplier<FilePosition> endOfLog) {
        GtidPosition gtids = position.gtids();
        return gtids == null || new MySqlReplication(connection).executed() == null
                ? new CommitPause(connection)
                : () -> MySqlReplication.executedSet(connection).containsAll(gtids);
    }

    @Override
    public CommitCheck commitCheck(Supplier<FilePosition> endOfLog) {
        return new CommitCheck() {
            private MySqlGtidSet executed = MySqlGtidSet.empty();

            @Override
            public boolean isCommitted(Gtid gtid, FilePosition end) {
                if (!executed.contains(gtid)) {
                    executed = MySqlReplication.executedSet(connection);
                }
                return executed.contains(gtid);
            }
        };
    }
}
