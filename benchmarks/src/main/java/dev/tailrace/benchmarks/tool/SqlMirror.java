package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.util.function.Function;
import java.util.function.Supplier;

/** Work that leaves the followed tables in a database. Each run has a server of its own, whose rows are then checked. */
final class SqlMirror {
    private SqlMirror() {}

    /** Resumes the mirror that was made just before the workload. */
    static Job resumed(Backlog backlog, Destination destination) {
        return job(
                backlog,
                destination,
                () -> destination.resume(backlog.savedMirror(destination)),
                target -> Cost.of(backlog.mirroring(target)));
    }

    static Job firstCopy(Backlog backlog) {
        return into(backlog, Destination.POSTGRES, target -> Cost.of(backlog.mirroring(target)));
    }

    static Job byPgloader(Backlog backlog) {
        String pgloader = Programs.run(Programs.inProject("scripts/get-server"), "pgloader") + "/pgloader";
        return into(
                backlog,
                Destination.POSTGRES,
                target -> Cost.of(new ProcessBuilder(
                        pgloader,
                        "--root-dir=" + Scratch.folder("pgloader"),
                        "mysql://%s:%s@%s:%d/shop"
                                .formatted(
                                        Server.USER,
                                        Server.PASSWORD,
                                        Ports.HOST,
                                        backlog.server().port()),
                        "postgresql://root@%s:%d/postgres?sslmode=disable".formatted(Ports.HOST, target.port()))));
    }

    /** A replica with the default settings, which has applied all that came before the workload. */
    static Job byReplica(Backlog backlog) {
        Server source = backlog.server();
        String start = source.value(
                "SELECT BINLOG_GTID_POS('" + backlog.binlogs().get(0).getFileName() + "', 4)");
        return into(backlog, Destination.MARIADB, target -> {
            try (Sql replica = target.connect()) {
                replica.execute(
                        "CHANGE MASTER TO MASTER_HOST = '%s', MASTER_PORT = %d, MASTER_USER = '%s', MASTER_PASSWORD = '%s', MASTER_SSL = 0, MASTER_USE_GTID = slave_pos"
                                .formatted(Ports.HOST, source.port(), Server.USER, Server.PASSWORD),
                        "START SLAVE UNTIL master_gtid_pos = '" + start + "'");
                awaitApplied(replica, start);
                replica.execute("STOP SLAVE");
                String end = source.executedGtids();
                long started = System.nanoTime();
                replica.execute("START SLAVE");
                awaitApplied(replica, end);
                return new Cost((System.nanoTime() - started) / 1e9, 0);
            }
        });
    }

    /** Work that begins with an empty server. */
    static Job into(Backlog backlog, Destination destination, Function<MirrorServer, Cost> work) {
        return job(backlog, destination, destination::start, work);
    }

    private static Job job(
            Backlog backlog,
            Destination destination,
            Supplier<MirrorServer> servers,
            Function<MirrorServer, Cost> work) {
        return Job.checkingItself(() -> {
            RowDigests digests = backlog.digests();
            try (MirrorServer target = servers.get()) {
                // Or the first commit would wait for the copy of the server's files.
                Programs.run("sync");
                Cost cost = work.apply(target);
                digests.check(destination, target);
                return cost;
            }
        });
    }

    private static void awaitApplied(Sql replica, String gtids) {
        if (!replica.value("SELECT MASTER_GTID_WAIT('" + gtids + "', 600)").equals("0")) {
            throw new IllegalStateException("the replica did not reach " + gtids);
        }
    }
}
