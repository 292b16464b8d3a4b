package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.measure.PrintingJob;
import dev.tailrace.benchmarks.workload.Workload;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The programs that come with MariaDB. */
final class MariaDbClients {
    private static final Pattern DECODED_ROW = Pattern.compile("^### (INSERT INTO|UPDATE|DELETE FROM) ");

    private MariaDbClients() {}

    static Job decoding(Backlog backlog) {
        ProcessBuilder decode = new ProcessBuilder(program("mariadb-binlog"), "-v", "--base64-output=decode-rows");
        if (backlog.workload() == Workload.FILTERED) {
            decode.command().addAll(List.of("--database=shop", "--table=orders"));
        }
        backlog.binlogs().forEach(file -> decode.command().add(file.toString()));
        return new PrintingJob(() -> decode, DECODED_ROW.asPredicate(), backlog.delivered());
    }

    /** Without {@code -v} it prints no line for a row, so only its exit status is checked. */
    static Job flashingBack(Backlog backlog) {
        ProcessBuilder flashback = new ProcessBuilder(program("mariadb-binlog"), "--flashback");
        backlog.binlogs().forEach(file -> flashback.command().add(file.toString()));
        return Job.checkingItself(() -> Cost.of(flashback));
    }

    static Job dumping(Backlog backlog) {
        ProcessBuilder dump = connecting(
                backlog.server(), "root/usr/bin/mariadb-dump", "--no-defaults", "--single-transaction", "shop");
        dump.command().addAll(backlog.followedTables());
        return new PrintingJob(() -> dump, line -> line.startsWith("("), backlog.stored());
    }

    static ProcessBuilder connecting(Server server, String program, String... options) {
        List<String> command = new ArrayList<>(List.of(program(program)));
        command.addAll(List.of(options));
        command.addAll(List.of(
                "--host=" + Ports.HOST,
                "--port=" + server.port(),
                "--user=" + Server.USER,
                "--password=" + Server.PASSWORD,
                "--skip-ssl"));
        return new ProcessBuilder(command);
    }

    private static String program(String name) {
        return ServerKind.MARIADB.localFolder().resolve(name).toString();
    }
}
