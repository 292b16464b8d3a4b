package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.server.Tarantool;
import dev.tailrace.it.support.Scratch;
import java.util.List;

/** {@code bin/tailrace run} with a tarantool sink that takes every column. Each run starts on empty spaces. */
public record TarantoolMirror(Backlog backlog, Tarantool tarantool) implements Job {
    private static final List<String> TABLES = List.of("orders", "events");

    @Override
    public String name() {
        return "Tailrace";
    }

    @Override
    public ProcessBuilder prepare() {
        for (String space : List.of("orders", "events", "tailrace")) {
            tarantool.eval("if box.space.%1$s then box.space.%1$s:drop() end".formatted(space));
        }
        TABLES.forEach(tarantool::createSpace);
        String sink = """
                %s
                start.file = "%s"
                mappings = [
                  { database = shop, table = orders, space = orders, columns = %3$s }
                  { database = shop, table = events, space = events, columns = %3$s }
                ]""".formatted(tarantool.sinkKeys(), backlog.binlog().getFileName(), columns());
        ProcessBuilder command = new TailraceRun(false).follow(backlog.server(), Scratch.folder("state"), sink);
        command.command().add("--until-caught-up");
        return command;
    }

    @Override
    public void verify() {
        Cost.of(prepare());
        try (Sql sql = backlog.server().connect()) {
            for (String table : TABLES) {
                // The order with id 0 is older than the workload.
                String expected = sql.value(
                        "SELECT CONCAT(COUNT(*), ' ', IFNULL(SUM(qty), 0)) FROM shop." + table + " WHERE id > 0");
                String actual = tarantool.eval("""
                        local sum = 0
                        for _, tuple in box.space.%1$s:pairs() do sum = sum + tuple[5] end
                        return box.space.%1$s:len() .. ' ' .. sum""".formatted(table)).asText();
                if (!actual.equals(expected)) {
                    throw new IllegalStateException(
                            "The count and sum of " + table + " are " + actual + ", not " + expected);
                }
            }
        }
    }

    private List<String> columns() {
        try (Sql sql = backlog.server().connect()) {
            return sql.column("SHOW COLUMNS FROM shop.orders");
        }
    }
}
