package dev.tailrace.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tailrace.it.product.Run;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Judges one sink's lines as they come, and keeps only the tables that they build and a hash of each event. Any thread
 * may call it. The first fault is kept, and thrown to whoever asks for the figures.
 */
final class Replay {
    private static final String OPENING = "{\"type\":";

    private final String sink;
    private final Map<String, ReplayedTable> tables = new HashMap<>();
    private final Map<String, Hashes> seen = new HashMap<>();
    private @Nullable String openTransaction;
    private long changesInTransaction;
    private long changes;
    private long statements;
    private long repeats;
    private long tornLines;
    private long largestTransaction;
    private @Nullable AssertionError fault;

    record Figures(long changes, long statements, long largestTransaction, long repeats, long tornLines) {}

    /** One table's events within one transaction, by index. */
    private static final class Hashes {
        private int[] values = new int[1];
        private int size;

        void add(int hash) {
            if (size == values.length) {
                values = Arrays.copyOf(values, 2 * size);
            }
            values[size++] = hash;
        }
    }

    Replay(String sink) {
        this.sink = sink;
    }

    synchronized void accept(String line) {
        try {
            if (fault == null) {
                judge(line);
            }
        } catch (AssertionError | RuntimeException e) {
            fault = new AssertionError("The sink " + sink + " went wrong at " + line + "\n" + e.getMessage(), e);
        }
    }

    synchronized Figures figures() {
        if (fault != null) {
            throw fault;
        }
        return new Figures(changes, statements, largestTransaction, repeats, tornLines);
    }

    /** Each table's rows in the order of their keys, with values as text. */
    synchronized Map<String, List<Map<String, @Nullable String>>> tables() {
        Map<String, List<Map<String, @Nullable String>>> rows = new HashMap<>();
        tables.forEach((name, table) -> rows.put(name, table.rows()));
        return rows;
    }

    private void judge(String line) {
        try {
            judge((ObjectNode) Run.JSON.readTree(line));
        } catch (JsonProcessingException torn) {
            require(line.lastIndexOf(OPENING) <= 0, "A torn line has merged with the next event.");
            tornLines++;
        }
    }

    private void judge(ObjectNode event) {
        // The only field that may differ from server to server.
        event.remove("position");
        String gtid = event.get("gtid").asText();
        String table = event.get("table").asText();
        int index = event.get("index").asInt();
        if (index < 0) {
            // An unlogged change is reported wherever it is found. These only move columns, which rows name.
            require(event.get("type").asText().equals("DDL"), "Only a definition may come without an index.");
            return;
        }
        Hashes hashes = seen.computeIfAbsent(gtid + " " + table, key -> new Hashes());
        if (index < hashes.size) {
            require(hashes.values[index] == event.hashCode(), "A repeat differs from its original.");
            repeats++;
            return;
        }
        require(index == hashes.size, "Earlier changes of this transaction are missing.");
        require(openTransaction == null || openTransaction.equals(gtid), "The transaction before has not ended.");
        hashes.add(event.hashCode());
        openTransaction = event.get("last").asBoolean() ? null : gtid;
        tables.computeIfAbsent(table, name -> new ReplayedTable()).apply(event);
        count(event, table);
    }

    private void count(JsonNode event, String table) {
        if (event.has("statement")) {
            statements++;
            return;
        }
        changes++;
        changesInTransaction++;
        if (table.equals(Workload.LEDGER)) {
            long entered = event.at("/after/changes").asLong()
                    - event.at("/before/changes").asLong();
            assertThat(changesInTransaction).as("the transaction's changes").isEqualTo(entered);
            largestTransaction = Math.max(largestTransaction, entered);
            changesInTransaction = 0;
        }
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new AssertionError(otherwise);
        }
    }
}
