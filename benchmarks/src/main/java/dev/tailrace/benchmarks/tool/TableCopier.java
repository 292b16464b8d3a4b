package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.measure.PrintingJob;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Scratch;

/** The tools that print the rows which a table already holds. Each run starts with no stored state. */
public enum TableCopier {
    TAILRACE,
    DEBEZIUM,
    DUMP;

    public Job job(Backlog backlog, boolean tls) {
        Server server = backlog.server();
        int rows = backlog.rows();
        return switch (this) {
            case TAILRACE ->
                new PrintingJob(
                        "Tailrace",
                        () -> new TailraceRun(tls).snapshot(server, Scratch.folder("state")),
                        Shop::isJsonRow,
                        rows);
            case DEBEZIUM ->
                new PrintingJob(
                        "Debezium",
                        () -> new Debezium(tls).finish(server, Scratch.folder("state"), rows),
                        Shop::isJsonRow,
                        rows);
            case DUMP ->
                new PrintingJob("mariadb-dump", () -> dump(server, tls), line -> line.contains("@example.com'"), rows);
        };
    }

    private static ProcessBuilder dump(Server server, boolean tls) {
        return new ProcessBuilder(
                ServerKind.MARIADB
                        .localFolder()
                        .resolve("root/usr/bin/mariadb-dump")
                        .toString(),
                "--no-defaults",
                "--single-transaction",
                "--host=" + Ports.HOST,
                "--port=" + server.port(),
                "--user=" + Server.USER,
                "--password=" + Server.PASSWORD,
                tls ? "--ssl" : "--skip-ssl",
                "shop");
    }
}
