package dev.tailrace.it.rules;

import static dev.tailrace.it.rules.Ruled.assertNoMarkerIn;
import static dev.tailrace.it.rules.Ruled.configure;
import static dev.tailrace.it.rules.Ruled.hash;
import static dev.tailrace.it.rules.Ruled.rows;
import static dev.tailrace.it.server.ServerKind.MARIADB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.engine.ChangeFollower;
import dev.tailrace.engine.ChangeSelector;
import dev.tailrace.engine.rules.Rule;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.check.Checked;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/** Columns are dropped and masked, and what is kept out is written nowhere. */
class ColumnRulesIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void imagesSnapshotsAndDefinitionsShowOnlyWhatTheRulesLeave(Database database) {
        database.execute(
                "CREATE TABLE users (email VARCHAR(40) PRIMARY KEY, pw BLOB, phone VARCHAR(20) NOT NULL DEFAULT '', bio TEXT,"
                        + " born DATE, pay DECIMAL(8,2), n INT) CHARSET utf8mb4",
                "CREATE TABLE cards (id INT, brand TEXT, pan TEXT)",
                "INSERT INTO users VALUES ('S3CRET@a', 'S3CRET', 'S3CRET', 'Zoë😀S3CRET', '2001-02-03', -0.5, 1)",
                "INSERT INTO cards VALUES (1, 'visa', 'S3CRET')");
        configure(tailrace, database, """
                { table = "#.USERS", drop = [PW], hash = [email, born, pay], blank = [phone], truncate { bio = 4 } }
                { table = "#.c*", keep = [id, brand] }""", "sinks.out { start = snapshot, original-sql = true }");
        String user = "{email:%s,phone:null,bio:Zoë😀,born:%s,pay:%s,n:1}"
                .formatted(hash("S3CRET@a"), hash("2001-02-03"), hash("-0.50"));

        Run copy = tailrace.catchUp();
        database.execute(
                "UPDATE users SET pw = 'S3CRET2', born = NULL",
                "ALTER TABLE users MODIFY pw VARBINARY(9) DEFAULT 'x'",
                "ALTER TABLE cards ADD cvc INT DEFAULT 987654",
                "INSERT INTO cards VALUES (2, 'amex', 'S3CRET', 1)",
                "DELETE FROM users WHERE email = 'S3CRET@a'");
        Run changes = tailrace.catchUp();

        String updated = user.replace(hash("2001-02-03"), "null");
        assertThat(rows(copy)).containsExactlyInAnyOrder("SNAPSHOT users " + user, "SNAPSHOT cards {id:1,brand:visa}");
        assertThat(rows(changes))
                .containsExactly(
                        "UPDATE users " + user + " " + updated,
                        "INSERT cards {id:2,brand:amex}",
                        "DELETE users " + updated);
        JsonNode definition = changes.events().get(1).get("definition");
        assertThat(definition.get("columns").findValuesAsText("name"))
                .containsExactly("email", "phone", "bio", "born", "pay", "n");
        assertThat(definition.at("/columns/0/length").asInt()).isEqualTo(64);
        assertThat(definition.at("/columns/1/nullable").asBoolean()).isTrue();
        assertThat(definition.at("/primaryKey/0").asText()).isEqualTo("email");
        assertThat(copy.stdout() + changes.stdout()).doesNotContain("pw", "pan", "cvc", "987654");
        assertNoMarkerIn(copy, tailrace);
        assertNoMarkerIn(changes, tailrace);
    }

    @OnServers(MARIADB)
    void theOtherFormatsAndTheLibraryAreMaskedToo(Database database) throws InterruptedException {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, secret TEXT, email TEXT)");
        String rules = "{ table = \"#.t\", drop = [secret], hash = [email] }";
        Server server = database.server();
        ChangeSelector selector = ChangeSelector.tables(database.name() + ".t")
                .withRules(Rule.table(database.name() + ".t").drop("secret").hash("email"))
                .withHashKey(Ruled.KEY.getBytes(UTF_8));
        String start = "start.gtid = \"" + server.executedGtids() + "\"";
        try (ChangeFollower follower = ChangeFollower.of(
                        Ports.HOST,
                        server.port(),
                        new Login(Server.USER, Server.PASSWORD),
                        TlsSettings.of(TlsSettings.Mode.DISABLED))
                .select(selector)
                .open()) {
            database.execute("INSERT INTO t VALUES (1, 'S3CRET', 'S3CRET')", "UPDATE t SET secret = '', email = 'b'");

            RowChange insert = (RowChange) follower.take();
            assertThat(insert.after().toMap()).isEqualTo(Map.of("id", 1L, "email", hash("S3CRET")));
            assertNoMarkerIn(insert.toString());
        }
        for (String format : List.of("maxwell", "debezium, server-name = s")) {
            try (Tailrace other = new Tailrace()) {
                Run run = configure(other, database, rules, "sinks.out { " + start + ", format = " + format + " }")
                        .catchUp();

                assertThat(run.stdout()).contains(hash("S3CRET"), hash("b")).doesNotContain("secret");
                assertNoMarkerIn(run, other);
            }
        }
    }

    @OnServers(MARIADB)
    void neitherAHalfDoneCopyNorAPreparedTransactionStoresAValue(ServerKind kind) throws IOException {
        try (Server server = Servers.start(kind, "--general-log", "--log-output=TABLE");
                Database database = server.newDatabase();
                Sql xa = database.connect()) {
            database.execute(
                    "CREATE TABLE t (email VARCHAR(40) PRIMARY KEY, hidden TEXT, n INT)",
                    "CREATE TABLE keyless (hidden TEXT, n INT)",
                    "INSERT INTO keyless VALUES ('S3CRET', 0)",
                    "INSERT INTO t SELECT CONCAT('S3CRET', seq), 'S3CRET', seq FROM seq_1_to_3000");
            String rules = "{ table = \"#.*\", drop = [hidden], hash = [email] }";
            Run run = configure(
                            tailrace, database, rules, "sinks.out { start = snapshot, snapshot-rows-per-second = 500 }")
                    .follow();
            run.awaitRows(100);
            xa.execute(
                    "XA START 'x'",
                    "INSERT INTO t SELECT CONCAT('S3CRET-', seq), 'S3CRET', -seq FROM seq_1_to_5000",
                    "XA END 'x'",
                    "XA PREPARE 'x'");
            database.execute("CREATE TABLE later (a INT)");
            run.await("the prepare", () -> run.stdout().contains("later"));

            assertThat(spillFilesOf(run)).isNotEmpty().allSatisfy(spilled -> {
                assertThat(spilled).hasSizeGreaterThan(10_000);
                assertNoMarkerIn(spilled);
            });
            run.terminate();
            assertNoMarkerIn(run, tailrace);

            xa.execute("XA COMMIT 'x'");
            Run rest = configure(tailrace, database, rules).catchUp();
            assertThat(rest.rows().stream()
                            .map(row -> row.at("/after/n").asInt())
                            .filter(n -> n != 0)
                            .distinct())
                    .hasSize(8000);
            assertThat(rows(rest)).contains("INSERT t {email:" + hash("S3CRET-7") + ",n:-7}");
            assertNoMarkerIn(rest, tailrace);
            assertThat(database.column(
                            "SELECT argument FROM mysql.general_log WHERE argument LIKE 'SELECT %`n` FROM%'"))
                    .anyMatch(select -> select.contains("`keyless`"))
                    .anyMatch(select -> select.contains("`t`"))
                    .noneMatch(select -> select.contains("`hidden`"));
        }
    }

    /** They have no names, so they are found among the process's open files. */
    private static List<String> spillFilesOf(Run run) throws IOException {
        try (Stream<Path> open = Files.list(Path.of("/proc/" + run.process().pid() + "/fd"))) {
            return open.filter(Files::isRegularFile)
                    .filter(file -> Unchecked.get(() -> Files.readSymbolicLink(file))
                            .toString()
                            .contains(".spill"))
                    .map(Programs::text)
                    .toList();
        }
    }

    @OnServers(MARIADB)
    void aStatementThatHoldsDataStopsTheSinkWithoutShowingIt(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, secret TEXT)");
        configure(tailrace, database, "{ table = \"#.t\", drop = [secret] }", "sinks.out.statements = deliver")
                .catchUp();
        database.execute("SET binlog_format = STATEMENT", "INSERT INTO t VALUES (1, 'S3CRET')");

        Run run = tailrace.startCatchingUp();

        assertThat(run.awaitExit()).isEqualTo(1);
        assertThat(run.stderr()).contains("rules cannot be applied to its text");
        assertNoMarkerIn(run, tailrace);
    }

    @OnServers(MARIADB)
    void checkSaysWhatEachTableDeliversAndASlipDoesNotStart(Database database) {
        database.execute(
                "CREATE TABLE users (id INT PRIMARY KEY, email TEXT, pw TEXT, host TEXT AS (SUBSTRING_INDEX(email, '@', -1)), login VARCHAR(9) UNIQUE)",
                "CREATE TABLE orders (owner VARCHAR(9), FOREIGN KEY (owner) REFERENCES users (login))");
        configure(
                tailrace,
                database,
                "{ table = \"#.users\", hash = [email], drop = [pw, login, \"?ssn\"], where = \"id > 5\" }");
        assertThat(Checked.of(tailrace).report().replaceAll("\\s+", " "))
                .contains(
                        "users delivers id, email (hashed), host. It drops pw, login. Its key is id. It leaves out rows that fail a condition on id.",
                        "users.host is generated from email",
                        "orders.owner is tied by a foreign key");

        Run slips = configure(
                        tailrace,
                        database,
                        "{ table = \"#.user\", drop = [pw] }, { table = \"#.users\", drop = [emial] }")
                .startCatchingUp();

        assertThat(slips.awaitExit()).isEqualTo(2);
        assertThat(slips.stderr())
                .contains("matches no table. The nearest is " + database.name() + ".users.", "The nearest is email.");
    }
}
