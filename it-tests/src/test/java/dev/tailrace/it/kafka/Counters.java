package dev.tailrace.it.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.KafkaReader;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Background;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A table whose rows count their own changes, so that a gap, a repeat or a wrong order shows in its topic. */
final class Counters {
    private final Database database;

    Counters(Database database) {
        this.database = database;
        database.execute("CREATE TABLE counters (id INT PRIMARY KEY, n INT NOT NULL)");
    }

    /** Adds one to each of these rows, in one transaction. A new row starts at 1. */
    static String bump(int first, int last) {
        return "INSERT INTO counters (id, n) SELECT seq, 1 FROM seq_%d_to_%d ON DUPLICATE KEY UPDATE n = n + 1"
                .formatted(first, last);
    }

    static Run awaitProgress(Run run, KafkaReader topic) {
        int before = topic.records().size();
        return run.await("more records", () -> topic.records().size() > before + 200);
    }

    void underLoad(Runnable work) {
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<?> load = Background.run(() -> {
            Random random = new Random(1);
            try (Sql sql = database.connect()) {
                while (!done.get()) {
                    int first = random.nextInt(200);
                    sql.execute(bump(first, first + random.nextInt(10)));
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
                }
            }
        });
        try {
            work.run();
        } finally {
            done.set(true);
            load.join();
        }
    }

    void assertEachChangeIsOnceAndInOrderIn(KafkaReader topic) {
        Map<Integer, Integer> counted = new HashMap<>();
        for (ConsumerRecord<String, String> record :
                topic.await(Integer.parseInt(database.value("SELECT SUM(n) FROM counters")))) {
            JsonNode row = Records.json(record.value()).get("after");
            int id = Records.json(record.key()).get("id").asInt();
            assertThat(row.get("n").asInt()).as("row %d", id).isEqualTo(counted.merge(id, 1, Integer::sum));
        }
        Map<Integer, Integer> stored = new HashMap<>();
        database.rows("SELECT id, n FROM counters")
                .forEach(row -> stored.put(Integer.valueOf(row.get("id")), Integer.valueOf(row.get("n"))));
        assertThat(counted).isEqualTo(stored);
    }
}
