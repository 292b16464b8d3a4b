package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.benchmarks.workload.Workload;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Postgres;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What PostgreSQL itself needs for a workload: {@code psql} loads it from ready files in binary form, in one transaction. */
final class PsqlLimit {
    /** The types that the mirror chooses. */
    private static final String COLUMNS =
            "(id numeric(20), customer integer, status text, total numeric(12, 2), qty smallint, weight float8,"
                    + " email text, note text, created timestamp(6), updated timestamptz(3), due date)";

    private static final String KEY = "ALTER TABLE shop.@ ADD PRIMARY KEY (id)";
    private static final String ALL = "\\copy shop.@ FROM all (FORMAT binary)";

    private static final List<String> UPDATES_AND_DELETES = List.of(
            "CREATE TEMPORARY TABLE updated (LIKE shop.@)",
            "\\copy updated FROM updated (FORMAT binary)",
            "UPDATE shop.@ t SET (customer, status, total, qty, weight, email, note, created, updated, due) = (u.customer, u.status,"
                    + " u.total, u.qty, u.weight, u.email, u.note, u.created, u.updated, u.due) FROM updated u WHERE t.id = u.id",
            "CREATE TEMPORARY TABLE deleted (id numeric(20))",
            "\\copy deleted FROM deleted (FORMAT binary)",
            "DELETE FROM shop.@ t USING deleted d WHERE t.id = d.id");

    private final Path psql = Postgres.home().resolve("psql");
    private final Path files = Scratch.folder("files");
    private final String table;

    private PsqlLimit(Backlog backlog) {
        table = backlog.workload() == Workload.SINGLE ? "events" : "orders";
    }

    static Job job(Backlog backlog) {
        PsqlLimit limit = new PsqlLimit(backlog);
        limit.writeFiles(backlog);
        boolean firstCopy = backlog.workload() == Workload.TABLE;
        List<String> work = new ArrayList<>(firstCopy ? List.of(ALL, KEY) : List.of(KEY, ALL));
        if (backlog.workload() == Workload.BULK) {
            work.addAll(UPDATES_AND_DELETES);
        }
        return SqlMirror.into(backlog, Destination.POSTGRES, target -> limit.inNewTable(target, work));
    }

    /** The source writes the rows as text, and PostgreSQL turns that into its binary form. */
    private void writeFiles(Backlog backlog) {
        boolean bulk = backlog.workload() == Workload.BULK;
        Shop.exportOrders(
                backlog.server(),
                bulk ? backlog.delivered() / 2 : backlog.delivered() - (backlog.workload() == Workload.TABLE ? 1 : 0),
                files.resolve("text"));
        List<String> work = new ArrayList<>(List.of("\\copy shop.@ FROM text", "\\copy shop.@ TO all (FORMAT binary)"));
        if (bulk) {
            int kept = backlog.delivered() / 4;
            work.addAll(List.of(
                    "\\copy (SELECT id FROM shop.@ WHERE id > " + kept + ") TO deleted (FORMAT binary)",
                    "\\copy (SELECT id, customer, status, total + 1, (qty + 1)::smallint, weight, email, note, created, updated, due"
                            + " FROM shop.@ WHERE id <= " + kept + ") TO updated (FORMAT binary)"));
        }
        try (MirrorServer server = Destination.POSTGRES.start()) {
            inNewTable(server, work);
        }
    }

    private Cost inNewTable(MirrorServer server, List<String> work) {
        ProcessBuilder command = new ProcessBuilder(
                psql.toString(),
                "--no-psqlrc",
                "--single-transaction",
                "--set=ON_ERROR_STOP=1",
                "host=" + Ports.HOST + " port=" + server.port() + " user=root dbname=postgres sslmode=disable");
        Stream.concat(Stream.of("CREATE SCHEMA shop", "CREATE TABLE shop.@ " + COLUMNS), work.stream())
                .forEach(statement -> command.command().add("--command=" + statement.replace("@", table)));
        return Cost.of(command.directory(files.toFile()));
    }
}
