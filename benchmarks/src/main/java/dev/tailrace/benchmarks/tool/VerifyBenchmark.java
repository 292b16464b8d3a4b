package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Runs;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Postgres;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(name = "verify", description = "Comparing a PostgreSQL mirror with its source, beside dumping both.")
public final class VerifyBenchmark implements Part {
    private static final int ROWS = 1_000_000;

    @Override
    public Report measure(Options options) {
        int rows = ROWS / 100 * options.percent();
        try (Server source = Servers.startLocally(
                        ServerKind.MARIADB, Scratch.folder("verify"), "--innodb-buffer-pool-size=1G");
                Postgres target = new Postgres("shared_buffers=1GB");
                Sql sql = source.connect();
                Tailrace tailrace = new Tailrace()) {
            Shop.create(sql);
            Shop.fillUnlogged(source, rows);
            String database = target.newDatabase();
            tailrace.configure(
                            source,
                            "source.tls.mode = disabled",
                            "sinks.mirror { include = [shop.orders], " + target.sinkKeys(database)
                                    + ", tls.mode = disabled }")
                    .catchUp();
            try (Sql root = target.connect(database)) {
                root.execute("VACUUM", "CHECKPOINT");
            }
            List<Runs> runs = inTurn(
                    options.runs(),
                    MariaDbClients.connecting(
                            source,
                            "root/usr/bin/mariadb-dump",
                            "--no-defaults",
                            "--single-transaction",
                            "shop",
                            "orders"),
                    new ProcessBuilder(
                            Programs.run(Programs.inProject("scripts/get-server"), "postgres") + "/psql",
                            "host=" + Ports.HOST + " port=" + target.port() + " user=root sslmode=disable dbname="
                                    + database,
                            "-c",
                            "COPY shop.orders TO STDOUT"),
                    new ProcessBuilder(
                            Programs.inProject("bin/tailrace").toString(),
                            "verify",
                            "-c",
                            tailrace.configFile().toString(),
                            "mirror"));
            return report(rows, runs.get(0), runs.get(1), runs.get(2));
        }
    }

    private static List<Runs> inTurn(int runs, ProcessBuilder... commands) {
        List<Runs> all =
                Stream.of(commands).map(any -> new Runs(new ArrayList<>())).toList();
        for (int turn = 0; turn < runs * commands.length; turn++) {
            all.get(turn % commands.length).costs().add(Cost.of(commands[turn % commands.length]));
        }
        return all;
    }

    private static Report report(int rows, Runs dump, Runs copy, Runs verify) {
        double ratio = verify.median() / (dump.median() + copy.median());
        Report report = new Report(
                "Verifying a mirror", "Rows", "`mariadb-dump`", "`COPY TO`", "`verify`", "Memory", "Times their sum");
        report.add(
                "%,d | %s | %s | %s | %d MB | %.2f",
                rows, dump.time(), copy.time(), verify.time(), verify.peakMegabytes(), ratio);
        return report;
    }
}
