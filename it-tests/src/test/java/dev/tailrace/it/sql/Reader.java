package dev.tailrace.it.sql;

import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Background;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Asks a mirror one question over and over, as a user's reports do. */
final class Reader {
    private final Set<String> answers = new LinkedHashSet<>();
    private final CompletableFuture<?> asking;
    private volatile boolean stopped;

    Reader(SqlTarget target, String query) {
        Sql sql = target.connect();
        answers.add(sql.value(query));
        asking = Background.run(() -> {
            try (sql) {
                while (!stopped) {
                    answers.add(sql.value(query));
                    sql.execute(target.isPostgres() ? "SELECT pg_sleep(0.01)" : "DO SLEEP(0.01)");
                }
                answers.add(sql.value(query));
            }
        });
    }

    /** Stops, and gives the different answers in the order in which they came. */
    Set<String> answers() {
        stopped = true;
        asking.join();
        return answers;
    }
}
