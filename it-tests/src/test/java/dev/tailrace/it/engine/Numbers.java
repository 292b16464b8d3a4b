package dev.tailrace.it.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.support.Unchecked;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table {@code t} of consecutive ids, in which a gap, a repeat or a wrong order is plain to see. */
final class Numbers {
    private final Database database;
    private int count;

    Numbers(Database database) {
        this.database = database;
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, filler VARCHAR(200) DEFAULT '" + "x".repeat(200) + "')");
    }

    /** Inserts the next rows in one transaction. */
    void insert(int rows) {
        database.execute("INSERT INTO t (id) VALUES "
                + IntStream.rangeClosed(count + 1, count + rows)
                        .mapToObj(id -> "(" + id + ")")
                        .collect(Collectors.joining(",")));
        count += rows;
    }

    /** What the server holds. */
    List<Integer> stored() {
        return database.column("SELECT id FROM t ORDER BY id").stream()
                .map(Integer::valueOf)
                .toList();
    }

    static List<Integer> ids(List<JsonNode> rows) {
        return rows.stream().map(row -> row.at("/after/id").asInt()).toList();
    }

    static List<Integer> ids(Run... runs) {
        return Stream.of(runs).flatMap(run -> ids(run.rows()).stream()).toList();
    }

    static List<Integer> idsInLines(List<String> lines) {
        return ids(lines.stream()
                .map(line -> Unchecked.get(() -> Run.JSON.readTree(line)))
                .toList());
    }
}
