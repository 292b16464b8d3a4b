package dev.tailrace.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.status.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;

class StatsCommandIT {
    private static final String MARKUP = "<img src=x>&amp;\033";

    @AutoClose
    final Administrator admin = new Administrator();

    @OnEachVersion
    @InLongRound({ServerKind.MYSQL_5_7, ServerKind.MYSQL_8_0, ServerKind.MYSQL_9})
    void theFiguresOfAFileAndOfItsServerAreThoseOfShowBinlogEvents(Database database) throws IOException {
        ServerKind kind = database.server().kind();
        Map<String, String> gtids = new TreeMap<>();
        Path file = database.server().fileOf(() -> {
            database.execute("CREATE TABLE a (id INT PRIMARY KEY, note TEXT); CREATE TABLE b (id INT)");
            database.execute("SET " + (kind.isMariaDb() ? "binlog_annotate_row_events" : "binlog_rows_query_log_events")
                    + " = ON");
            database.execute(
                    "INSERT INTO a VALUES (1, REPEAT('x', 9000)), (2, REPEAT('y', 9000)), (3, REPEAT('w', 9000))");
            gtids.put("largest", lastGtid(database));
            compressing(database, "ON");
            database.execute("SET timestamp = UNIX_TIMESTAMP() - 7200; BEGIN; INSERT INTO b VALUES (1), (2)");
            database.execute("SET timestamp = DEFAULT; UPDATE a SET note = REPEAT('z', 500) WHERE id < 3; COMMIT");
            gtids.put("longest", lastGtid(database));
            compressing(database, "OFF");
            database.execute("XA START 'x'; DELETE FROM a WHERE id > 1; XA END 'x'; XA PREPARE 'x'; XA COMMIT 'x'");
            database.execute("TRUNCATE b; SET binlog_format = STATEMENT; INSERT INTO b VALUES (@unset)");
        });
        String name = file.getFileName().toString();
        String range = "--start-position %s:4 --stop-position %s:%d".formatted(name, name, Files.size(file));

        JsonNode stats = stats(file.toString());
        admin.of(database.server());
        JsonNode ofServer = stats(range);

        assertThat(stats.get("bytes").asLong()).isEqualTo(Files.size(file));
        assertThat(kinds(stats)).isEqualTo(kindsShown(database, name));
        assertThat(sum(stats.get("tables")) + stats.at("/noTable/bytes").asLong())
                .isEqualTo(Files.size(file));
        assertThat(sum(stats.get("steps"))).isEqualTo(Files.size(file));
        assertThat(sum(stats.get("operations"))).isEqualTo(Files.size(file));
        assertThat(rows(stats))
                .isEqualTo("a insert 3 update 2 delete 2 ddl 0, b insert 2 truncate 0 ddl 0 statement 0");
        assertThat(stats.at("/largest/0/gtid").asText()).isEqualTo(gtids.get("largest"));
        assertThat(stats.at("/longest/0/gtid").asText()).isEqualTo(gtids.get("longest"));
        assertThat(stats.at("/longest/0/seconds").asLong()).isGreaterThanOrEqualTo(7200);
        for (String field : List.of("bytes", "transactions", "tables", "eventKinds", "largest", "longest", "steps")) {
            assertThat(ofServer.get(field)).as(field).isEqualTo(stats.get(field));
        }
        String onlyA = " --include " + database.name() + ".a";
        assertThat(rows(stats(range + onlyA + " --where 'id = 2'"))).isEqualTo("a insert 1 update 1 delete 1 ddl 0");
        assertThat(rows(stats(file + onlyA + " --operations delete,truncate"))).isEqualTo("a delete 2");
        assertThat(stats(file + " --transaction " + gtids.get("largest")).get("bytes"))
                .isEqualTo(stats.at("/largest/0/bytes"));
    }

    @OnServers(ServerKind.MARIADB)
    void anEncryptedLogAddsUpThroughItsServerAcrossARestartAndACrash(ServerKind kind) throws IOException {
        admin.write("keys", "1;" + "ab".repeat(32) + "\n");
        try (Server server = Servers.start(
                kind,
                "--plugin-load-add=file_key_management",
                "--file-key-management-filename=" + admin.tailrace.folder().resolve("keys"),
                "--encrypt-binlog=ON",
                "--mysql56-temporal-format=OFF")) {
            server.execute("CREATE DATABASE d; CREATE TABLE d.t (at TIME(3)); INSERT INTO d.t VALUES (1), (2)");
            server.restart();
            server.execute("INSERT INTO d.t VALUES (3)");
            server.kill();
            server.start();
            List<Path> files = server.binlogFiles();
            admin.of(server);

            JsonNode stats = stats("");
            Run ofFile = admin.starts("tailrace stats --json " + files.get(0));

            assertThat(stats.get("bytes").asLong())
                    .isEqualTo(files.stream()
                            .mapToLong(file -> file.toFile().length())
                            .sum());
            assertThat(stats.get("notes")).isEmpty();
            assertThat(rows(stats)).contains("t insert 3 ddl 0");
            assertThat(ofFile.awaitExit()).isEqualTo(1);
            assertThat(ofFile.stderr()).contains("The file is encrypted", "--host");
            assertThat(Run.JSON.readTree(ofFile.stdout()).get("bytes").asLong()).isEqualTo(Files.size(files.get(0)));
            assertThat(admin.runs("tailrace stats --start-position "
                                    + files.get(files.size() - 2).getFileName() + ":4")
                            .stderr())
                    .contains("Rows of d.t are not counted", "--schema");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void thePageLoadsNothingAndShowsNamesAsText(Database database) throws IOException {
        Path file = database.server().fileOf(() -> {
            database.execute("CREATE TABLE orders (id INT, note TEXT); CREATE TABLE `" + MARKUP + "` (id INT)");
            database.execute("SET @now = UNIX_TIMESTAMP()");
            for (int minute = 50; minute > 0; minute--) {
                database.execute(
                        ("SET timestamp = @now - 60 * %1$d; INSERT INTO orders SELECT %1$d, REPEAT('x', 99) FROM seq_1_to_%2$d;"
                                        + " UPDATE orders SET note = '' WHERE id = %1$d + 3 AND id %% 4 = 0; DELETE FROM orders WHERE id > %1$d + 9")
                                .formatted(minute, 10 + minute * minute % 37));
            }
        });
        String shown = database.name() + "." + MARKUP.replace("\033", "\\u{1b}");
        Files.copy(file, admin.tailrace.folder().resolve("copy"));

        Run run = admin.runs("tailrace stats --html page.html " + file);

        assertThat(run.stdout()).contains(shown + "\n", "################  " + database.name() + ".orders\n");
        assertThat(admin.fails(2, "tailrace stats --html copy " + file)).contains("is not a web page");
        assertThat(admin.tailrace.folder().resolve("copy")).hasSameBinaryContentAs(file);
        try (Browser browser = new Browser()) {
            browser.open(admin.tailrace.folder().resolve("page.html").toUri().toString());
            assertThat(browser.text("#summary")).isEqualTo(run.lines().get(0));
            assertThat(browser.text("table")).contains(shown);
            assertThat(browser.evaluate("document.querySelectorAll('img, script, link').length")
                            .asInt())
                    .isZero();
            assertThat(browser.evaluate("document.querySelector('#chart .update').offsetHeight")
                            .asInt())
                    .isPositive();
            assertThat(browser.complaints()).isEmpty();
            browser.look("stats");
        }
    }

    private JsonNode stats(String flags) throws IOException {
        return Run.JSON.readTree(admin.runs("tailrace stats --json " + flags).stdout());
    }

    private static void compressing(Database database, String value) {
        ServerKind kind = database.server().kind();
        if (kind.isMariaDb()) {
            database.execute("SET GLOBAL log_bin_compress = " + value);
        } else if (kind.isAtLeast(ServerKind.MYSQL_8_0)) {
            database.execute("SET binlog_transaction_compression = " + value);
        }
    }

    private static String lastGtid(Database database) {
        return database.server().kind().isMariaDb()
                ? database.value("SELECT @@last_gtid")
                : database.value("SELECT @@server_uuid") + ":"
                        + database.server().executedGtids().replaceAll("(?s).*[-:]", "");
    }

    private static Map<String, List<Long>> kinds(JsonNode stats) {
        Map<String, List<Long>> kinds = new TreeMap<>();
        stats.get("eventKinds")
                .forEach(kind -> kinds.put(
                        kind.get("kind").asText(),
                        List.of(kind.get("events").asLong(), kind.get("bytes").asLong())));
        return kinds;
    }

    /** The events inside a compressed transaction are listed at its end, ahead of the event that starts there. */
    private static Map<String, List<Long>> kindsShown(Database database, String file) {
        TreeMap<Long, String> events = new TreeMap<>();
        database.rows("SHOW BINLOG EVENTS IN '" + file + "'")
                .forEach(event -> events.put(Long.valueOf(event.get("Pos")), event.get("Event_type")));
        long end = database.rows("SHOW BINARY LOGS").stream()
                .filter(log -> file.equals(log.get("Log_name")))
                .mapToLong(log -> Long.parseLong(log.get("File_size")))
                .sum();
        Map<String, List<Long>> kinds = new TreeMap<>(Map.of("(magic number)", List.of(0L, events.firstKey())));
        for (Map.Entry<Long, String> event : events.descendingMap().entrySet()) {
            kinds.merge(
                    event.getValue(),
                    List.of(1L, end - event.getKey()),
                    (a, b) -> List.of(a.get(0) + b.get(0), a.get(1) + b.get(1)));
            end = event.getKey();
        }
        return kinds;
    }

    private static long sum(JsonNode parts) {
        long bytes = 0;
        for (JsonNode part : parts) {
            bytes += part.get("bytes").asLong();
        }
        return bytes;
    }

    private static String rows(JsonNode stats) {
        Map<String, String> tables = new TreeMap<>();
        stats.get("tables")
                .forEach(table -> tables.put(
                        table.get("table").asText(),
                        table.get("operations").properties().stream()
                                .map(operation -> " " + operation.getKey() + " "
                                        + operation.getValue().get("rows"))
                                .collect(Collectors.joining())));
        return tables.entrySet().stream()
                .map(table -> table.getKey() + table.getValue())
                .collect(Collectors.joining(", "));
    }
}
