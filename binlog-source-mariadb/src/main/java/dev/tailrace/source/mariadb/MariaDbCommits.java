package dev.tailrace.source.mariadb;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.source.core.flavour.CommitCheck;
import dev.tailrace.source.core.flavour.Commits;
import dev.tailrace.source.core.link.Connection;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

record MariaDbCommits(Connection connection) implements Commits {
    @Override
    public boolean isSemiSynchronous() {
        return connection
                .show("GLOBAL VARIABLES LIKE 'rpl_semi_sync_master_enabled'")
                .containsValue("ON");
    }

    @Override
    public BooleanSupplier readable(Position position, Supplier<FilePosition> endOfLog) {
        return new ReadableCheck(connection, endOfLog, position.file());
    }

    @Override
    public CommitCheck commitCheck(Supplier<FilePosition> endOfLog) {
        return new CommittedPosition(connection, endOfLog);
    }
}
