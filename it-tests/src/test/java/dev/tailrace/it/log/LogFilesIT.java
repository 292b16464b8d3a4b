package dev.tailrace.it.log;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_5_7;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_0;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

class LogFilesIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void damageStopsWithItsPlaceAfterTheWholeTransactionsBeforeIt(Database database) throws IOException {
        Path file = database.server()
                .fileOf(() -> database.execute(
                        "CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)", "INSERT INTO t VALUES (2)"));
        Map<String, String> rows = lastRowsEvent(database, file);
        int start = Integer.parseInt(rows.get("Pos"));
        int end = Integer.parseInt(rows.get("End_log_pos"));
        byte[] whole = Files.readAllBytes(file);

        byte[] flipped = whole.clone();
        flipped[end - 6] ^= 1;
        assertThat(failureAfterRowOne(flipped)).contains("copy:" + start, "checksum");
        assertThat(failureAfterRowOne(Arrays.copyOf(whole, end - 6))).contains("copy:" + start, "inside an event");
        assertThat(failureAfterRowOne(Arrays.copyOf(whole, end))).contains("copy:" + end, "inside a transaction");
        assertThat(failureAfterRowOne(retyped(whole, start, end, 99, 0))).contains("copy:" + start, "type 99");
        assertThat(Changes.rows(read(retyped(whole, start, end, 99, 0x80)).awaitSuccess()))
                .containsExactly("INSERT t 1");
    }

    @OnServers(MARIADB)
    void aBitFlippedOnTheServersDiskStopsTheStreamAtThatEvent(ServerKind kind) throws IOException {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (a INT)");
            tailrace.configure(database).catchUp();
            Path file = server.fileOf(() -> database.execute("INSERT INTO t VALUES (1)", "INSERT INTO t VALUES (2)"));
            Map<String, String> rows = lastRowsEvent(database, file);
            try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
                bytes.seek(Long.parseLong(rows.get("End_log_pos")) - 6);
                bytes.write(1);
            }

            Run stopped = tailrace.startCatchingUp();

            assertThat(Changes.failure(stopped, 1)).contains(file.getFileName() + ":" + rows.get("Pos"), "checksum");
            assertThat(Changes.rows(stopped)).containsExactly("INSERT t 1");
        }
    }

    @OnServers({MARIADB, MYSQL_5_7})
    void anIncidentStopsTheStreamUntilItIsSkipped(ServerKind kind) {
        try (Server server = Servers.start(kind, "--max-binlog-stmt-cache-size=4096", "--binlog-stmt-cache-size=4096");
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (a INT)", "CREATE TABLE plain (b TEXT) ENGINE = MyISAM");
            tailrace.configure(database).catchUp();
            database.execute("INSERT INTO t VALUES (1)");
            // The row is stored, but does not fit the cache on its way to the log.
            assertThatThrownBy(() -> database.execute("INSERT INTO plain VALUES (REPEAT('x', 60000))"))
                    .hasRootCauseInstanceOf(SQLException.class);
            database.execute("INSERT INTO t VALUES (2)");

            Run stopped = tailrace.startCatchingUp();

            assertThat(Changes.failure(stopped, 1)).contains("incident", "binlog.0000");
            assertThat(Changes.rows(stopped)).containsExactly("INSERT t 1");
            Changes.skipAsAdvised(tailrace, Changes.failure(tailrace.startCatchingUp(), 1));
            assertThat(Changes.rows(tailrace.catchUp())).containsExactly("INSERT t 2");

            List<String> read = new ArrayList<>(List.of("read"));
            server.binlogFiles().forEach(file -> read.add(file.toString()));
            String failure = Changes.failure(tailrace.start(read.toArray(String[]::new)), 1);
            read.add(failure.replaceAll("(?s).*--start-position (\\S+)\\.\n", "--start-position=$1"));
            assertThat(Changes.rows(tailrace.start(read.toArray(String[]::new)).awaitSuccess()))
                    .containsExactly("INSERT t 2");
        }
    }

    @OnServers({MARIADB, MYSQL_8_0})
    void anEncryptedLogIsRefusedAsAFileAndReadThroughItsServer(ServerKind kind) throws IOException {
        try (Server server = Servers.start(kind, encryptionOptions(kind));
                Database database = server.newDatabase()) {
            tailrace.configure(database).catchUp();
            Path file = server.fileOf(() -> database.execute("CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)"));

            assertThat(Changes.failure(tailrace.start("read", file.toString()), 1))
                    .contains(file.getFileName() + ":", "encrypted");
            assertThat(Changes.rows(tailrace.catchUp())).containsExactly("INSERT t 1");
        }
    }

    @OnServers({MARIADB, MYSQL_5_7})
    void relayLogsGiveTheSourcesChangesEvenWhereATransactionSpansFiles(ServerKind kind) throws IOException {
        try (Server source = Servers.start(kind);
                Server replica = Servers.startReplicaOf(source, "--max-relay-log-size=4096", "--relay-log-purge=0");
                Database database = source.newDatabase()) {
            database.execute("CREATE TABLE t (a INT, b TEXT)", "BEGIN");
            IntStream.range(0, 9).forEach(a -> database.execute("INSERT INTO t VALUES (" + a + ", REPEAT('x', 3000))"));
            database.execute("COMMIT");
            Replication.awaitCaughtUp(replica, source);
            Stream<String> relayLogs = Files.readAllLines(replica.binlogFile("relay.index")).stream()
                    .map(name -> replica.binlogFile(name).toString());

            Run run = tailrace.start(Stream.concat(Stream.of("read"), relayLogs).toArray(String[]::new))
                    .awaitSuccess();

            assertThat(Changes.rows(run)).isEqualTo(Changes.inserts("t", database.column("SELECT a FROM t")));
        }
    }

    private String[] encryptionOptions(ServerKind kind) throws IOException {
        Path keys = tailrace.folder().resolve("keys");
        if (!kind.isMariaDb()) {
            return new String[] {
                "--early-plugin-load=keyring_file.so", "--keyring-file-data=" + keys, "--binlog-encryption"
            };
        }
        Files.writeString(keys, "1;" + "ab".repeat(32));
        return new String[] {
            "--plugin-load-add=file_key_management", "--file-key-management-filename=" + keys, "--encrypt-binlog"
        };
    }

    private static Map<String, String> lastRowsEvent(Database database, Path file) {
        return database.rows("SHOW BINLOG EVENTS IN '" + file.getFileName() + "'").stream()
                .filter(event -> event.get("Event_type").startsWith("Write_rows"))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private static byte[] retyped(byte[] file, int start, int end, int type, int flags) {
        byte[] copy = file.clone();
        copy[start + 4] = (byte) type;
        copy[start + 17] = (byte) flags;
        Fuzzer.repairChecksum(copy, start, end);
        return copy;
    }

    private String failureAfterRowOne(byte[] file) throws IOException {
        Run run = read(file);
        String message = Changes.failure(run, 1);
        assertThat(Changes.rows(run)).containsExactly("INSERT t 1");
        return message;
    }

    private Run read(byte[] file) throws IOException {
        return tailrace.start(
                "read", Files.write(tailrace.folder().resolve("copy"), file).toString());
    }
}
