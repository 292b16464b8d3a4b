package dev.tailrace.it.migration;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;

class ImportIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(MARIADB)
    void thePrintedConfigurationGoesOnFromThePositionAndKeepsOutWhatMaxwellDid(Database database) throws IOException {
        database.execute(
                "CREATE TABLE users (id INT PRIMARY KEY, password TEXT)",
                "CREATE TABLE Users LIKE users; CREATE TABLE log_1 LIKE users; CREATE TABLE Log_1 LIKE users",
                "INSERT INTO users VALUES (1, 'hunter2')");
        Map<String, @Nullable String> end = database.rows("SHOW MASTER STATUS").get(0);
        database.execute(
                "INSERT INTO users VALUES (2, 'hunter2'); INSERT INTO Users VALUES (3, 'hunter2')",
                "INSERT INTO log_1 VALUES (4, 'hunter2'); INSERT INTO Log_1 VALUES (5, 'hunter2')");
        Files.writeString(tailrace.folder().resolve("config.properties"), """
                host=%s
                port=%d
                user=%s
                password=%s
                filter=exclude: *.*, include: %5$s.users, include: %5$s./og_/, exclude: *./^log/
                exclude_columns=password
                """.formatted(
                        Ports.HOST, database.server().port(), Server.USER, Server.PASSWORD, database.name()));

        Run printed = tailrace.start(
                        "import",
                        "maxwell",
                        "config.properties",
                        "--position",
                        end.get("File") + ":" + end.get("Position"))
                .awaitSuccess();
        Run run = tailrace.configure(printed.stdout())
                .environment("MYSQL_PASSWORD", Server.PASSWORD)
                .catchUp();

        assertThat(printed.stdout() + printed.stderr()).doesNotContain(Server.PASSWORD);
        assertThat(run.events())
                .extracting(row -> row.path("table").asText() + row.path("data"))
                .containsExactly("users{\"id\":2}", "Log_1{\"id\":5}");
    }

    @OnServers(MARIADB)
    void debeziumsListsAlsoKeepOutNamesWithDots(Database database) throws IOException {
        database.execute(
                "CREATE TABLE users (id INT PRIMARY KEY, ssn TEXT, `wife.ssn` TEXT); CREATE TABLE `old.secret` (id INT)",
                "INSERT INTO users VALUES (1, 'a', 'b'); INSERT INTO `old.secret` VALUES (2)");
        Files.writeString(tailrace.folder().resolve("shop.json"), """
                {"connector.class": "io.debezium.connector.mariadb.MariaDbConnector", "topic.prefix": "live",
                 "database.hostname": "%s", "database.port": %d, "database.user": "%s", "database.password": "x",
                 "database.include.list": "%s", "table.exclude.list": ".*[.]secret", "column.exclude.list": ".*[.]ssn",
                 "include.schema.changes": false}
                """.formatted(
                        Ports.HOST, database.server().port(), Server.USER, database.name()));

        String printed =
                tailrace.start("import", "debezium", "shop.json").awaitSuccess().stdout();
        Run run = tailrace.configure(printed.replace("\"kafka\"", "stdout").replaceAll("bootstrap-servers = .*", ""))
                .environment("MYSQL_PASSWORD", Server.PASSWORD)
                .catchUp();

        assertThat(run.events())
                .extracting(event -> event.at("/payload/after").toString())
                .containsExactly("{\"id\":1}");
    }

    /** The start that an import gives if Debezium stopped during its first snapshot, which may have had row 1. */
    @OnServers(MARIADB)
    void aSnapshotFromAnOldPositionAlsoDeliversTheDeletesSince(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY); INSERT INTO t VALUES (1), (2)");
        String gtids = database.server().executedGtids();
        database.execute("ALTER TABLE t ADD note TEXT; DELETE FROM t WHERE id = 1");

        Run run = tailrace.configure(
                        database,
                        "sinks.out { format = debezium, ddl = false }",
                        "sinks.out.start { gtid = \"" + gtids + "\", snapshot = true }")
                .catchUp();

        assertThat(run.events())
                .extracting(event -> event.path("op").asText()
                        + event.at("/before/id").asText()
                        + event.at("/after/id").asText())
                .containsExactly("d1", "r2");
    }
}
