package dev.tailrace.it.mirror;

import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Background;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/** Writes about a hundred times a second, in a session of its own, until it is closed. */
public final class SteadyWrites implements AutoCloseable {
    private final CompletableFuture<?> writer;
    private volatile boolean closed;

    /** @param statements those of each turn, given its number */
    public SteadyWrites(Database database, String setUp, IntFunction<String> statements) {
        Sql session = database.connect();
        session.execute(setUp, statements.apply(0));
        writer = Background.run(() -> {
            try (session) {
                for (int turn = 1; !closed; turn++) {
                    session.execute(statements.apply(turn), "DO SLEEP(0.01)");
                }
            }
        });
    }

    @Override
    public void close() {
        closed = true;
        writer.join();
    }
}
