package dev.tailrace.benchmarks.gtid;

import java.util.UUID;

/** The GTIDs that follow a shape's set, without end. */
final class Commits {
    private final UUID[] servers;
    private int turn;
    private long number;

    Commits(Shape shape, Operation operation) {
        servers = shape.servers().stream()
                .limit(operation == Operation.ADD_IN_TURN ? shape.uuids() : 1)
                .toArray(UUID[]::new);
        turn = servers.length - 1;
        number = shape.next() - 1;
    }

    /** Moves to the next GTID, and returns its UUID. */
    UUID advance() {
        if (++turn == servers.length) {
            turn = 0;
            number++;
        }
        return servers[turn];
    }

    long number() {
        return number;
    }
}
