package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Runs;
import dev.tailrace.benchmarks.tool.TailraceRun;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "schema",
        description = "Starts on a server with 10,000 tables, for the first time, again, and before a migration.")
final class SchemaBenchmark implements Part {
    @Override
    public Report measure(Options options) {
        int tables = 100 * options.percent();
        Report report =
                new Report(String.format(Locale.ROOT, "Starting with %,d tables", tables), "Start", "Time", "Memory");
        try (Server server = Servers.startLocally(ServerKind.MARIADB, Scratch.folder("schema"), "--debug-no-sync");
                Sql sql = server.connect()) {
            Report.progress("creating the tables");
            sql.execute("SET sql_log_bin = 0");
            Shop.create(sql);
            Shop.createTables(sql, tables - 2);
            TailraceRun tailrace = TailraceRun.printing(server, false, Shop.EVERY_TABLE);
            Path seeded = Scratch.folder("state");
            tailrace.notePosition(seeded);
            time(options, report, "First, from the catalogue", () -> tailrace.catchUp(Scratch.folder("state")));
            time(options, report, "Later, from the checkpoint", () -> tailrace.catchUp(seeded));

            Report.progress("altering the tables");
            sql.execute("SET sql_log_bin = 1");
            for (String table : Shop.tables(sql)) {
                sql.execute("ALTER TABLE " + table + " MODIFY note VARCHAR(500)");
            }
            TailraceRun behind = tailrace.with("start = earliest");
            time(
                    options,
                    report,
                    "First, before an ALTER of each table",
                    () -> behind.catchUp(Scratch.folder("state")));
        }
        return report;
    }

    private static void time(Options options, Report report, String name, Supplier<ProcessBuilder> start) {
        Runs runs = new Runs(
                Stream.generate(start).limit(options.runs()).map(Cost::of).toList());
        report.add("%s | %s | %d MB", name, runs.time(), runs.peakMegabytes());
    }
}
