package dev.tailrace.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Background;
import dev.tailrace.it.support.Unchecked;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** A table that every node writes to, often in the same rows, and the oracle for a sink's events of it. */
final class Accounts implements AutoCloseable {
    static final String SINK = "sinks.out { type = stdout, include = [\"bank.*\"] }\n"
            + "source { heartbeat = 200 ms, read-timeout = 3 s, reconnect.max-delay = 200 ms }";

    private final AtomicInteger ids = new AtomicInteger();
    private final List<CompletableFuture<?>> writers = new ArrayList<>();
    private volatile boolean writing;

    Accounts(Server node) {
        node.execute("CREATE DATABASE bank", "CREATE TABLE bank.accounts (id INT PRIMARY KEY, balance INT NOT NULL)");
    }

    /** One transaction of one row. */
    void open(Server node) {
        node.execute(opening());
    }

    private String opening() {
        return "INSERT INTO bank.accounts (id, balance) VALUES (" + ids.incrementAndGet() + ", 0)";
    }

    void keepWriting(Server... nodes) {
        writing = true;
        for (Server node : nodes) {
            writers.add(Background.run(() -> write(node)));
        }
    }

    private void write(Server node) {
        while (writing) {
            try (Sql sql = node.connect()) {
                while (writing) {
                    String deposit = "UPDATE bank.accounts SET balance = balance + 1 WHERE id = "
                            + ThreadLocalRandom.current().nextInt(1, 6);
                    sql.execute("BEGIN", opening(), deposit, "COMMIT", "DO SLEEP(0.005)");
                }
            } catch (IllegalStateException lostAConflictOrTheNode) {
                Unchecked.run(() -> Thread.sleep(20));
            }
        }
    }

    /** Stops the writers. */
    @Override
    public void close() {
        writing = false;
        writers.forEach(CompletableFuture::join);
    }

    /** Waits for one last row, and holds all events against the node's table: none lost, repeated or out of order. */
    void assertDelivered(Run run, Server node) {
        close();
        open(node);
        run.await("the last row", () -> run.stdout().contains("{\"id\":" + ids.get() + ","));
        assertEqual(run.rows(), node);
    }

    static void assertEqual(List<JsonNode> rows, Server node) {
        Map<Integer, Integer> copy = new TreeMap<>();
        for (JsonNode row : rows) {
            JsonNode before = row.at("/before/balance");
            assertThat(copy.put(
                            row.at("/after/id").asInt(),
                            row.at("/after/balance").asInt()))
                    .as("the row before %s", row)
                    .isEqualTo(before.isMissingNode() ? null : before.asInt());
        }
        assertThat(copy).isEqualTo(balances(node));
    }

    static Map<Integer, Integer> balances(Server node) {
        Map<Integer, Integer> table = new TreeMap<>();
        try (Sql sql = node.connect()) {
            sql.rows("SELECT id, balance FROM bank.accounts")
                    .forEach(row -> table.put(Integer.valueOf(row.get("id")), Integer.valueOf(row.get("balance"))));
        }
        return table;
    }

    static void awaitMore(Run run) {
        int wanted = run.lines().size() + 100;
        run.await("more rows", () -> run.lines().size() >= wanted);
    }
}
