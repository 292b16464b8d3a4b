package dev.tailrace.it.log;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_5_7;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

class StartIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void eachFormOfStartBeginsWhereItSaysAndPurgedLogsStopTheStream(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)");
            String afterFirst = server.executedGtids();
            checkStarts(database);
            assertThat(rowsFrom(database, "{ gtid = \"" + afterFirst + "\" }")).isEqualTo(inserts(2, 3, 4));

            tailrace.configure(database).catchUp();
            database.execute("INSERT INTO t VALUES (5)");
            String lost = server.executedGtids().replaceFirst(":1-", ":");
            Changes.purgeAll(server);
            database.execute("INSERT INTO t VALUES (6)");

            Run stopped = tailrace.startCatchingUp();
            assertThat(Changes.failure(stopped, 1)).contains("has purged", lost, "tailrace checkpoint");
            assertThat(stopped.events()).isEmpty();
            assertThat(rowsFrom(database, "earliest")).isEqualTo(inserts(6));
            assertThat(refusalOf(database, "{ time = \"2020-01-01T00:00:00Z\" }", 1))
                    .contains("goes back only to");
        }
    }

    @OnServers(MYSQL_5_7)
    void withoutGtidsOrChecksumsTheStreamGoesByOffsetAndKeepsToItsServer(ServerKind kind) throws IOException {
        String[] old = {
            "--gtid-mode=OFF", "--enforce-gtid-consistency=OFF", "--binlog-checksum=NONE", "--log-bin-use-v1-row-events"
        };
        try (Server server = Servers.start(kind, old);
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)");
            checkStarts(database);
            assertThat(refusalOf(database, "{ gtid = \"\" }", 2)).contains("gtid_mode=ON");

            tailrace.configure(database).catchUp();
            database.execute(
                    "INSERT INTO t VALUES (5)", "SET GLOBAL binlog_checksum = CRC32", "INSERT INTO t VALUES (6)");
            server.restart();
            Run resumed = tailrace.catchUp();
            assertThat(Changes.rows(resumed)).isEqualTo(inserts(5, 6));
            assertThat(resumed.rows()).noneMatch(row -> row.hasNonNull("gtid"));

            server.execute("FLUSH BINARY LOGS");
            tailrace.catchUp();
            server.execute(
                    "PURGE BINARY LOGS TO '" + Changes.endOfLog(server).file() + "'",
                    "INSERT INTO " + database.name() + ".t VALUES (7)");
            assertThat(Changes.rows(tailrace.catchUp()))
                    .as("a quiet stream follows the rotation")
                    .isEqualTo(inserts(7));

            server.stop();
            Files.delete(server.binlogFile("auto.cnf")); // It starts with a new UUID, as a restored copy would.
            server.start();
            assertThat(Changes.failure(tailrace.startCatchingUp(), 1))
                    .contains("belongs to the server", server.value("SELECT @@server_uuid"));
        }
    }

    @OnServers(MARIADB)
    void aStartThatTheServerCannotHonourIsRefusedWithTheAlternatives(Database database) {
        database.execute("CREATE TABLE t (a INT)");
        FilePosition before = Changes.endOfLog(database.server());
        database.execute("INSERT INTO t VALUES (1)");
        FilePosition after = Changes.endOfLog(database.server());

        assertThat(refusalOf(database, at(new FilePosition(before.file(), before.offset() + 42)), 2))
                .contains("inside a transaction", "offset " + before.offset(), "at " + after.offset());
        assertThat(refusalOf(database, at(new FilePosition(after.file(), after.offset() + 1)), 2))
                .contains("past that file's end");
        assertThat(refusalOf(database, at(new FilePosition("nonesuch.000001", 4)), 2))
                .contains("no binlog file", after.file());
        assertThat(refusalOf(database, "{ gtid = \"aaaaaaaa-0000-0000-0000-000000000001:1\" }", 2))
                .contains("MariaDB");
        assertThat(refusalOf(database, "{ time = \"2200-01-01T00:00:00Z\" }", 2))
                .contains("still to come");
    }

    @OnServers(MARIADB)
    void aServerWithoutABinlogIsRefusedWithTheRemedy(ServerKind kind) {
        try (Server server = Servers.start(kind, "--skip-log-bin");
                Database database = server.newDatabase()) {
            assertThat(refusalOf(database, "latest", 1)).contains("log_bin");
        }
    }

    /** Expects row 1 to have been written, and writes rows 2 to 4. */
    private void checkStarts(Database database) {
        FilePosition afterFirst = Changes.endOfLog(database.server());
        database.execute("INSERT INTO t VALUES (2)", "FLUSH BINARY LOGS", "INSERT INTO t VALUES (3)");
        Instant between = Instant.ofEpochSecond(Long.parseLong(database.value("SELECT UNIX_TIMESTAMP()")) + 1);
        Await.until("the next second", () -> Instant.now().isAfter(between));
        database.execute("INSERT INTO t VALUES (4)");

        assertThat(rowsFrom(database, "latest")).isEmpty();
        assertThat(rowsFrom(database, "earliest")).isEqualTo(inserts(1, 2, 3, 4));
        assertThat(rowsFrom(database, at(afterFirst))).isEqualTo(inserts(2, 3, 4));
        String within = "{ file = \"%s\", within = %d }".formatted(afterFirst.file(), afterFirst.offset() + 90);
        assertThat(rowsFrom(database, within)).isEqualTo(inserts(2, 3, 4));
        assertThat(rowsFrom(database, "{ time = \"" + between + "\" }")).isEqualTo(inserts(4));
    }

    private static List<String> rowsFrom(Database database, String start) {
        try (Tailrace fresh = new Tailrace()) {
            List<String> rows = Changes.rows(
                    fresh.configure(database, "sinks.out.start = " + start).catchUp());
            assertThat(fresh.catchUp().events())
                    .as("a start counts only until there is a checkpoint")
                    .isEmpty();
            return rows;
        }
    }

    private static String refusalOf(Database database, String start, int status) {
        try (Tailrace fresh = new Tailrace()) {
            return Changes.failure(
                    fresh.configure(database, "sinks.out.start = " + start).startCatchingUp(), status);
        }
    }

    private static String at(FilePosition position) {
        return "{ file = \"" + position.file() + "\", offset = " + position.offset() + " }";
    }

    private static List<String> inserts(int... values) {
        return IntStream.of(values).mapToObj(value -> "INSERT t " + value).toList();
    }
}
