package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AutoClose;

/** Tables that no key pages through, and copies on several threads. The account has SELECT and no more. */
class AnyTableIT {
    private static final List<String> KEYLESS = List.of(
            "plain (a INT, b INT, c TEXT)",
            "myisam (a INT, b INT, c TEXT) ENGINE=MyISAM",
            "parts (a INT, b INT, c TEXT) PARTITION BY HASH (b) PARTITIONS 3",
            "prefixed (a INT, b INT, c TEXT, n INT AUTO_INCREMENT, UNIQUE (c(9), n), KEY (n))");

    private final List<JsonNode> events = new ArrayList<>();

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void keylessTablesWithEqualRowsAreCopiedWhileTheyAreWritten(Database database) {
        List<String> tables = new ArrayList<>(KEYLESS);
        if (database.server().kind().isMariaDb()) {
            tables.add("hashed (a INT, b INT, c TEXT, u TEXT NOT NULL DEFAULT UUID() UNIQUE)");
        }
        List<String> names =
                tables.stream().map(table -> fill(database, table, 300)).toList();
        tailrace.configure(database, Items.START, "sinks.out.snapshot-threads = 2");

        copyWhile(database, 1, step -> write(names.get(step % names.size()), step));

        names.forEach(name -> new Multisets(events).assertEquals(database, name));
    }

    @OnServers(ServerKind.MARIADB)
    void aTableThatNeverRestsTakesNoLockOnMariaDb(Database database) {
        fill(database, KEYLESS.get(0), 20);
        tailrace.configure(database, Items.START);

        String log = copyWhile(database, 3, AnyTableIT::insertsWithoutPause);

        new Multisets(events).assertEquals(database, "plain");
        assertThat(log).doesNotContain("snapshot_locking");
    }

    @OnServers(ServerKind.MARIADB)
    void whereTheServerCannotSayWhatASelectSawItsWritersAreHeldUp(ServerKind kind) {
        try (Server server = Servers.start(kind, "--binlog-optimize-thread-scheduling=OFF");
                Database database = server.newDatabase()) {
            fill(database, KEYLESS.get(0), 20);
            tailrace.configure(database, Items.START);

            for (String grant : List.of("SELECT", "LOCK TABLES")) {
                database.execute("GRANT " + grant + " ON *.* TO " + Server.USER);
                assertThat(copyWhile(database, 3, AnyTableIT::insertsWithoutPause))
                        .contains("snapshot_locking");
                new Multisets(events).assertEquals(database, "plain");
                tailrace.start("snapshot", "-c", "tailrace.conf", "out").awaitSuccess();
            }
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aKeylessCopyThatIsKilledStartsOverAndOtherTablesFlowMeanwhile(Database database) {
        database.execute(
                "CREATE TABLE big (a INT, c TEXT)",
                "CREATE TABLE other (id INT PRIMARY KEY)",
                "INSERT INTO big SELECT n % 7, REPEAT('x', 4000) FROM " + Items.numbers(3000));
        tailrace.configure(database, Items.START);
        try (HeldRun run = new HeldRun(tailrace)) {
            run.read(10);
            database.execute("INSERT INTO other VALUES (1)", "DELETE FROM big LIMIT 5");
            run.read(1500);
            assertThat(types(run.kill())).contains("INSERT").doesNotContain("DELETE", "SNAPSHOT_END");
        }

        new Multisets(tailrace.catchUp().events()).assertEquals(database, "big");
    }

    @OnServers(ServerKind.MARIADB)
    void aKeylessTableThatIsRenamedToAnAdmittedNameIsCopied(Database database) {
        fill(database, "hidden (a INT, b INT, c TEXT)", 5);
        tailrace.configure(database, Items.START, "sinks.out.exclude = [\"*.hidden\"]")
                .catchUp();

        database.execute("RENAME TABLE hidden TO shown");

        new Multisets(tailrace.catchUp().events()).assertEquals(database, "shown");
    }

    @OnServers(ServerKind.MARIADB)
    void severalThreadsCopyTablesThatAreBeingWritten(Database database) {
        List<String> names = List.of("a", "b");
        names.forEach(name -> Items.create(database, name));
        tailrace.configure(database, Items.START, "sinks.out.snapshot-threads = 4");
        Random random = new Random(Long.getLong("seed", 1));

        copyWhile(database, 1, step -> {
            LockSupport.parkNanos(20_000L * step);
            return "SET binlog_row_image = " + (step % 3 == 0 ? "MINIMAL; " : "FULL; ")
                    + Items.randomChange(names.get(step % 2), random, step);
        });

        Replay.of(events).assertEquals(database, "a", "b");
    }

    @OnServers(ServerKind.MARIADB)
    void aNewCopyRemovesTheRowsThatOnlyTheSinkHas(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1), (2)");
        events.addAll(tailrace.configure(database, Items.START).catchUp().events());
        assertThat(types(events)).containsExactly("SNAPSHOT_START", "SNAPSHOT", "SNAPSHOT", "SNAPSHOT_END");
        assertThat(events.get(0).at("/definition/primaryKey/0").asText()).isEqualTo("id");

        database.execute("SET sql_log_bin = 0; DELETE FROM t WHERE id = 1; SET sql_log_bin = 1");
        tailrace.start("snapshot", "-c", "tailrace.conf", "out").awaitSuccess();
        events.addAll(tailrace.catchUp().events());

        Replay.of(events).assertEquals(database, "t");
    }

    @OnServers(ServerKind.MARIADB)
    void onRequestATableIsCopiedAgainOnceDdlOrACascadeHasChangedItsRows(Database database) {
        database.execute("""
                CREATE TABLE parent (id INT PRIMARY KEY) SELECT 1 id UNION SELECT 2;
                CREATE TABLE t (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE);
                INSERT INTO t VALUES (1, 1), (2, 2)""");
        tailrace.configure(database, Items.START, "sinks.out { snapshot-when-stale = true, exclude = [\"*.parent\"] }");
        events.addAll(tailrace.catchUp().events());

        for (String statement :
                List.of("ALTER TABLE t ADD COLUMN currency CHAR(3) DEFAULT 'EUR'", "DELETE FROM parent WHERE id = 1")) {
            database.execute(statement);
            events.addAll(tailrace.catchUp().events());
            Replay.withRepeats(events).assertEquals(database, "t");
        }
        database.execute("ALTER TABLE t ADD COLUMN note TEXT");
        assertThat(types(tailrace.catchUp().events())).containsExactly("DDL");
    }

    @OnServers(ServerKind.MARIADB)
    void aCascadeThatMovesRowsBehindTheCopyIsFollowedByAnother(Database database) {
        database.execute("""
                CREATE TABLE parent (id INT PRIMARY KEY) SELECT n id FROM %s;
                CREATE TABLE t (id INT PRIMARY KEY, padding TEXT, FOREIGN KEY (id) REFERENCES parent (id) ON UPDATE CASCADE);
                INSERT INTO t SELECT id, REPEAT('x', 6000) FROM parent""".formatted(Items.numbers(1500)));
        try (HeldRun run = new HeldRun(tailrace.configure(database, Items.START))) {
            run.read(1600);

            database.execute("UPDATE parent SET id = -1 WHERE id = 1499");

            Replay.of(run.finish()).assertEquals(database, "t");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aDeleteFromAFilteredParentThatKeepsItsVersionsMakesTheChildStale(Database database) {
        database.execute("""
                CREATE TABLE parent (id INT PRIMARY KEY) WITH SYSTEM VERSIONING SELECT 1 id UNION SELECT 2;
                CREATE TABLE t (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE);
                INSERT INTO t VALUES (1, 1), (2, 2)""");
        tailrace.configure(database, Items.START, "sinks.out { snapshot-when-stale = true, exclude = [\"*.parent\"] }");
        events.addAll(tailrace.catchUp().events());

        database.execute("DELETE FROM parent WHERE id = 1");
        events.addAll(tailrace.catchUp().events());

        assertThat(database.column("SELECT id FROM t")).containsExactly("2");
        Replay.of(events).assertEquals(database, "t");
    }

    @OnServers(ServerKind.MARIADB)
    void neitherCascadesWithoutAPauseNorXaElsewhereKeepATableFromBeingCopied(Database database) {
        database.execute("""
                CREATE TABLE parent (id INT AUTO_INCREMENT PRIMARY KEY) SELECT 1 id;
                CREATE TABLE t (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE);
                INSERT INTO t SELECT seq, 1 FROM seq_1_to_1000;
                CREATE TABLE xa (id INT AUTO_INCREMENT PRIMARY KEY)""");
        fill(database, KEYLESS.get(0), 20);
        tailrace.configure(database, Items.START, "sinks.out.exclude = [\"*.parent\", \"*.xa\"]");

        copyWhile(database, 2, step -> """
                BEGIN NOT ATOMIC FOR i IN 1..50 DO
                  INSERT INTO parent VALUES (NULL); DELETE FROM parent WHERE id = LAST_INSERT_ID();
                END FOR; END;
                XA START '%1$s'; INSERT INTO xa VALUES (NULL); XA END '%1$s'; XA PREPARE '%1$s'; XA COMMIT '%1$s'""".formatted(UUID.randomUUID()));

        Replay.of(events.stream()
                        .filter(event -> event.get("table").asText().equals("t"))
                        .toList())
                .assertEquals(database, "t");
        new Multisets(events).assertEquals(database, "plain");
    }

    @OnServers(ServerKind.MARIADB)
    void underALimitNoSelectTakesMoreThanATenthOfASecondsRows(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t SELECT n FROM " + Items.numbers(100));

        List<JsonNode> copy = tailrace.configure(database, Items.START, "sinks.out.snapshot-rows-per-second = 200")
                .catchUp()
                .events();

        Replay.of(copy).assertEquals(database, "t");
        assertThat(copy).allMatch(event -> event.get("index").asInt() < 20);
    }

    private static String fill(Database database, String table, int rows) {
        String name = table.substring(0, table.indexOf(' '));
        database.execute(
                "CREATE TABLE " + table,
                "INSERT INTO " + name + " (a, b, c) SELECT n % 3, n % 5, 'same' FROM " + Items.numbers(rows));
        return name;
    }

    private static String write(String table, int step) {
        return switch (step % 3) {
            case 0 -> "INSERT INTO " + table + " (a, b, c) VALUES (0, " + step % 7 + ", 'same')";
            case 1 -> "UPDATE " + table + " SET a = (a + 1) % 3 WHERE b = " + step % 7 + " LIMIT 2";
            default -> "DELETE FROM " + table + " WHERE b = " + step % 7 + " LIMIT 1";
        };
    }

    private static String insertsWithoutPause(int step) {
        return "BEGIN NOT ATOMIC FOR i IN 1..200 DO INSERT INTO plain VALUES (0, 0, 'same'); END FOR; END";
    }

    /** Writes until the copy is complete, gathers all events up to the last write, and returns the copy's log. */
    private String copyWhile(Database database, int writers, IntFunction<String> statementAt) {
        AtomicBoolean writing = new AtomicBoolean(true);
        List<CompletableFuture<?>> sessions = new ArrayList<>();
        for (int i = 0; i < writers; i++) {
            sessions.add(Background.run(() -> {
                try (Sql sql = database.connect()) {
                    for (int step = 0; writing.get(); step++) {
                        sql.execute(statementAt.apply(step));
                    }
                }
            }));
        }
        Run run = tailrace.startCatchingUp();
        try {
            run.awaitSuccess();
        } finally {
            writing.set(false);
            sessions.forEach(CompletableFuture::join);
        }
        events.addAll(run.events());
        events.addAll(tailrace.catchUp().events());
        return run.stderr();
    }

    private static List<String> types(List<JsonNode> events) {
        return events.stream().map(event -> event.get("type").asText()).toList();
    }
}
