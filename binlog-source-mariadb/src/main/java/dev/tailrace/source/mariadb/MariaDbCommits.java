package dev.tailrace.source.mariadb;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.format.event.Event;
import dev.tailrace.source.core.flavour.CommitCheck;
import dev.tailrace.source.core.flavour.Commits;
import dev.tailrace.source.core.flavour.LogParts;
import dev.tailrace.source.core.flavour.LogView;
import dev.tailrace.source.core.flavour.Obstacle;
import dev.tailrace.source.core.flavour.ReadableCheck;
import org.jspecify.annotations.Nullable;

record MariaDbCommits(Connection connection) implements Commits {
    @Override
    public boolean isSemiSynchronous() {
        return connection
                .show("GLOBAL VARIABLES LIKE 'rpl_semi_sync_master_enabled'")
                .containsValue("ON");
    }

    @Override
    public CommitCheck commitCheck(LogView log) {
        return new CommitWatch(connection, log, Goal.ACKNOWLEDGED, log.end());
    }

    @Override
    public @Nullable FilePosition positionOfReadView(FilePosition readable, LogParts log) {
        return ReadViewPosition.of(connection, readable, log);
    }

    @Override
    public ReadableCheck readableCheck(LogView log) {
        LogEndProof proof = new LogEndProof(connection, log, Goal.READABLE);
        PreparedXa xa = new PreparedXa(connection, log);
        return new ReadableCheck() {
            @Override
            public void onEvent(Event event) {
                if (event.type() == MariaDbEvents.GTID) {
                    xa.onTransaction(GtidEvent.parse(event, log.readUpTo()));
                }
            }

            @Override
            public @Nullable Obstacle obstacleTo(Position position) {
                if (!covers(position)) {
                    Obstacle obstacle = proof.advance();
                    if (!covers(position)) {
                        return obstacle;
                    }
                }
                return xa.obstacle();
            }

            private boolean covers(Position position) {
                return proof.proved().compareTo(position.file()) >= 0;
            }
        };
    }
}
