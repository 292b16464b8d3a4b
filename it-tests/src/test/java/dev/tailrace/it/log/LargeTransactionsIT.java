package dev.tailrace.it.log;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static java.nio.charset.StandardCharsets.UTF_8;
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
import dev.tailrace.it.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class LargeTransactionsIT {
    private static final int FULL_PACKET = 0xFF_FFFF;
    private static final long MAX_RESIDENT_KB = 200_000_000 / 1024;

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void eventsThatFillAPacketExactlyOrSpanSeveralArriveWhole(Server server) {
        String usual = server.value("SELECT @@GLOBAL.max_allowed_packet");
        server.execute("SET GLOBAL max_allowed_packet = " + (64 << 20));
        try (Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (b LONGTEXT)");
            tailrace.configure(database).catchUp();
            int exact = FULL_PACKET - 1 - overheadOfARow(database);
            List<Integer> lengths = List.of(0, exact - 1, exact, exact + 1, 40_000_000);

            lengths.stream()
                    .skip(1)
                    .forEach(length -> database.execute("INSERT INTO t VALUES (REPEAT('x', " + length + "))"));

            List<String> values = tailrace.catchUp().rows().stream()
                    .map(row -> row.at("/after/b").asText())
                    .toList();
            assertThat(values.stream().map(String::length)).isEqualTo(lengths);
            assertThat(values.stream().allMatch(value -> value.chars().allMatch(c -> c == 'x')))
                    .isTrue();
        } finally {
            server.execute("SET GLOBAL max_allowed_packet = " + usual, "FLUSH BINARY LOGS");
        }
    }

    @OnServers(MARIADB)
    void anEventLargerThanTheHeapStopsWithTheRemedyAndIsNotLost(Database database) {
        database.execute("CREATE TABLE t (a INT, b LONGTEXT)");
        tailrace.configure(database).catchUp();
        database.execute("INSERT INTO t VALUES (1, '')", "INSERT INTO t VALUES (2, REPEAT('x', 16000000))");

        Run stopped = tailrace.environment("TAILRACE_JAVA_OPTS", "-Xms16m -Xmn4m -Xmx16m")
                .startCatchingUp();

        assertThat(Changes.failure(stopped, 1)).contains("Out of memory", "TAILRACE_JAVA_OPTS=-Xmx4g");
        assertThat(Changes.rows(stopped)).containsExactly("INSERT t 1");
        assertThat(Changes.rows(
                        tailrace.environment("TAILRACE_JAVA_OPTS", "-Xmx4g").catchUp()))
                .containsExactly("INSERT t 2");
    }

    /** {@code -Drows=10000000} gives the long round. */
    @OnServers(MARIADB)
    void aTransactionLargerThanMemorySpillsAndLeavesNoFile(ServerKind kind) throws IOException {
        int rows = Integer.getInteger("rows", 1_000_000);
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (a INT PRIMARY KEY, b VARCHAR(300))");
            tailrace.configure(database).catchUp();
            database.execute("INSERT INTO t SELECT seq, REPEAT('x', 250) FROM seq_1_to_" + rows);

            Process process = follow();
            try (Stream<String> lines = process.inputReader(UTF_8).lines()) {
                Iterator<String> each = lines.iterator();
                for (int index = 0; index < rows; index++) {
                    String line = each.next();
                    if (!line.contains("{\"a\":" + (index + 1) + ",")
                            || !line.contains("\"index\":" + index + ",\"last\":" + (index == rows - 1))) {
                        throw new AssertionError("Row " + index + " is " + line);
                    }
                }
                assertThat(peakResidentKb(process)).isLessThan(MAX_RESIDENT_KB);
            } finally {
                process.destroyForcibly().onExit().join();
            }
            try (Stream<Path> files = Files.walk(tailrace.folder())) {
                assertThat(files).noneMatch(file -> file.toString().endsWith(".spill"));
            }
        }
    }

    /** Needs 15 GB of disk. The rows that push the file past 4 GB are filtered, so only the server writes them. */
    @OnServers(MARIADB)
    @EnabledIfSystemProperty(named = "hugeFile", matches = "true")
    void offsetsPastFourGigabytesAreCountedAndResumedFrom(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (a INT)", "CREATE TABLE filler (b LONGBLOB)");
            tailrace.configure(database, "sinks.out.exclude = [\"*.filler\"]").catchUp();
            FilePosition start = Changes.endOfLog(server);

            database.execute(
                    "BEGIN; INSERT INTO t VALUES (1)",
                    "INSERT INTO filler SELECT REPEAT('x', 10000000) FROM seq_1_to_440",
                    "INSERT INTO t VALUES (2); COMMIT");
            database.execute("INSERT INTO t VALUES (3)");
            Path file = server.binlogFile(start.file());

            assertThat(file.toFile().length()).isGreaterThan(1L << 32);
            assertThat(Changes.rows(tailrace.catchUp())).containsExactly("INSERT t 1", "INSERT t 2", "INSERT t 3");
            assertThat(Changes.rows(tailrace.start("read", "--exclude", "*.filler", file.toString())
                            .awaitSuccess()))
                    .containsExactly("INSERT t 1", "INSERT t 2");
            try (Tailrace fromTheEnd = new Tailrace()) {
                fromTheEnd.configure(
                        database,
                        "sinks.out.start { file = \"" + start.file() + "\", offset = "
                                + file.toFile().length() + " }");
                assertThat(Changes.rows(fromTheEnd.catchUp())).containsExactly("INSERT t 3");
            }
        }
    }

    /** Writes a row with an empty value, and returns the length of its event. */
    private static int overheadOfARow(Database database) {
        FilePosition start = Changes.endOfLog(database.server());
        database.execute("INSERT INTO t VALUES ('')");
        return database.rows("SHOW BINLOG EVENTS IN '" + start.file() + "' FROM " + start.offset()).stream()
                .filter(event -> event.get("Event_type").startsWith("Write_rows"))
                .mapToInt(event -> Integer.parseInt(event.get("End_log_pos")) - Integer.parseInt(event.get("Pos")))
                .sum();
    }

    /** Through a pipe, because the output is too large to keep. */
    private Process follow() throws IOException {
        return new ProcessBuilder(
                        Programs.inProject("bin/tailrace").toString(),
                        "run",
                        "-c",
                        tailrace.configFile().toString())
                .directory(tailrace.folder().toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static long peakResidentKb(Process process) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }
}
