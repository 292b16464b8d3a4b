package dev.tailrace.it.tarantool;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.server.Tarantool;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** The position commits with the data, so each change applies once. */
class PositionIT {
    @AutoClose
    static final Tarantool TARANTOOL = new Tarantool();

    @BeforeAll
    static void defineAFunctionThatShowsRepeats() {
        TARANTOOL.createSpace("applied");
        TARANTOOL.eval("""
                box.schema.func.create('count_row', {body = [[
                    function(row) box.space.applied:upsert({row[0], 1}, {{'+', 2, 1}}) end]]})""");
    }

    @BeforeEach
    void forgetCounts() {
        TARANTOOL.eval("box.space.applied:truncate()");
    }

    @OnServers(MARIADB)
    void withBothSidesKilledUnderLoadTheSpacesEqualTheTables(Database database) {
        TARANTOOL.createSpace("joined");
        createTables(database);
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            Tailrace tailrace = mirror.configure("""
                    retry.max-delay = 200 ms, max-bytes-in-flight = 64 KiB
                    mappings = [
                      { database = DB, table = users, space = joined, columns = [id, v] }
                      { database = DB, table = stats, columns = [id, v] }
                      { database = DB, table = t, space = applied, columns = [id], insert-call = count_row }
                    ]""");
            tailrace.catchUp();
            underLoad(database, () -> {
                for (int round = 0; round < Integer.getInteger("kills", 2); round++) {
                    Run run = awaitProgress(tailrace.follow());
                    TARANTOOL.kill();
                    TARANTOOL.start();
                    awaitProgress(run).kill();
                }
                TARANTOOL.kill();
                Run waiting = tailrace.follow().awaitLog("event=retrying");
                TARANTOOL.start();
                awaitProgress(waiting).kill();
            });
            assertJoinIsMirrored(database, tailrace, "joined");
        }
        assertEachRowAppliedOnce(database);
    }

    @OnServers(MARIADB)
    void anInitialLoadUnderWritesSurvivesAKill(Database database) {
        TARANTOOL.createSpace("loaded");
        createTables(database);
        database.execute(
                "INSERT INTO users SELECT seq, 0 FROM seq_1_to_6000",
                "INSERT INTO stats SELECT seq, seq FROM seq_1_to_2000");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            Tailrace tailrace = mirror.configure("""
                    start = snapshot
                    mappings = [
                      { database = DB, table = users, space = loaded, columns = [id, v] }
                      { database = DB, table = stats, columns = [id, v] }
                    ]""");
            underLoad(database, () -> {
                for (int tuples : new int[] {500, 5000}) {
                    tailrace.follow()
                            .await(tuples + " tuples", () -> count("loaded") > tuples)
                            .kill();
                }
            });
            assertJoinIsMirrored(database, tailrace, "loaded");
        }
    }

    @OnServers(MARIADB)
    void aBatchThatIsRefusedForAWhileOrWhoseAnswerIsLostAppliesOnce(Database database) {
        try (Mirror mirror = counting(database);
                TcpProxy link = new TcpProxy(TARANTOOL.port())) {
            Run run = configure(mirror, "port = " + link.port()).follow();
            database.execute("INSERT INTO t VALUES (1)");
            awaitApplied(run, 1);

            link.cutAfter(1);
            database.execute("INSERT INTO t VALUES (2)");
            run.awaitLog("event=recovered");
            TARANTOOL.eval("box.cfg({read_only = true})");
            try {
                database.execute("INSERT INTO t VALUES (3)");
                run.awaitLog("READONLY");
            } finally {
                TARANTOOL.eval("box.cfg({read_only = false})");
            }
            awaitApplied(run, 3);
        }
        assertEachRowAppliedOnce(database);
    }

    @OnServers(MARIADB)
    void whenTarantoolGoesBackToOlderDataTheSinkStopsAndThenResumesFromThere(Database database) {
        try (Mirror mirror = counting(database)) {
            TARANTOOL.eval("backup = box.space.tailrace:select()");
            Run run = mirror.tailrace.follow();
            database.execute("INSERT INTO t VALUES (1)");
            awaitApplied(run, 1);

            TARANTOOL.eval("""
                    box.atomic(function()
                        box.space.applied:delete(1)
                        for _, tuple in ipairs(backup) do box.space.tailrace:replace(tuple) end
                    end)""");
            database.execute("INSERT INTO t VALUES (2)");

            assertThat(run.awaitLog("went back to older data").awaitExit()).isEqualTo(1);
            mirror.tailrace.catchUp();
        }
        assertEachRowAppliedOnce(database);
    }

    @OnServers(MARIADB)
    void ofTwoProcessesOnOneKeyOnlyOneGoesOn(Database database) {
        try (Mirror first = counting(database);
                Mirror second = new Mirror(TARANTOOL, database)) {
            Run one = first.tailrace.follow();
            database.execute("INSERT INTO t VALUES (1)");
            awaitApplied(one, 1);
            assertThat(first.checkpoint("show")).contains("position=");
            database.execute("INSERT INTO t VALUES (2)");
            awaitApplied(one, 2);

            Run other = configure(second).follow();
            Await.until("one process to give way", () -> {
                database.execute("INSERT INTO t SELECT MAX(id) + 1 FROM t");
                return !one.process().isAlive() || !other.process().isAlive();
            });
            Run loser = one.process().isAlive() ? other : one;
            assertThat(loser.stderr()).contains("If another process uses that position-key");
            awaitApplied(loser == one ? other : one, Integer.parseInt(database.value("SELECT COUNT(*) FROM t")));
        }
        assertEachRowAppliedOnce(database);
    }

    @OnServers(MARIADB)
    void aCheckpointLargerThanATupleIsKeptAndCanBeEdited(Database database) {
        try (Mirror mirror = counting(database)) {
            database.execute("""
                    ALTER TABLE t ADD filler LONGTEXT;
                    XA START 'big'; INSERT INTO t VALUES (1, REPEAT('x', 3000000)); XA END 'big'; XA PREPARE 'big'""");
            try {
                mirror.tailrace.catchUp();
                assertThat(TARANTOOL.eval("return box.space.tailrace:bsize()").asInt())
                        .isGreaterThan(3_000_000);
            } finally {
                database.execute("XA COMMIT 'big'");
            }
            mirror.tailrace.catchUp();
            assertThat(TARANTOOL.eval("return box.space.tailrace:bsize()").asInt())
                    .isLessThan(1_000_000);

            database.execute("INSERT INTO t (id) VALUES (2)");
            String gtid = database.value("SELECT @@gtid_binlog_pos");
            database.execute("INSERT INTO t (id) VALUES (3)");
            database.execute("INSERT INTO t (id) VALUES (4)");
            assertThat(mirror.checkpoint("set", "--gtid", gtid)).contains("start=\"gtid " + gtid);
            mirror.checkpoint("skip", database.value("SELECT @@gtid_binlog_pos"));
            mirror.tailrace.catchUp();
        }
        assertThat(TARANTOOL.tuples("applied")).containsExactly("[1,1]", "[3,1]");
    }

    @OnServers(MARIADB)
    void theImportGoesOnWhereTheReplicatorStopped(Database database) throws IOException {
        database.execute("CREATE TABLE pets (id INT PRIMARY KEY, name TEXT)", "INSERT INTO pets VALUES (1, 'before')");
        Map<String, String> stopped = database.rows("SHOW MASTER STATUS").get(0);
        database.execute("INSERT INTO pets VALUES (2, NULL)");
        TARANTOOL.eval("""
                box.schema.space.create('daemon', {id = 900}):create_index('primary')
                box.schema.space.create('pets', {id = 901}):create_index('primary')
                box.space.daemon:insert({7, '%s', %s})""".formatted(stopped.get("File"), stopped.get("Position")));
        try (Tailrace tailrace = new Tailrace()) {
            Files.writeString(tailrace.folder().resolve("replicatord.yml"), """
                    mysql: { host: 127.0.0.1, port: %d, user: %s, password: "%s", connect_retry: 15 }
                    tarantool: { host: "%s:%s@127.0.0.1:%d", binlog_pos_space: 900, binlog_pos_key: 7 }
                    mappings:
                      - { database: %s, table: pets, columns: [id, name], space: 901, key_fields: [0] }
                    spaces:
                      901: { replace_null: { 1: { str: nameless } } }
                    """.formatted(
                            database.server().port(),
                            Server.USER,
                            Server.PASSWORD,
                            Tarantool.USER,
                            Tarantool.PASSWORD,
                            TARANTOOL.port(),
                            database.name()));

            tailrace.configure(tailrace.start("import", "replicatord", "replicatord.yml")
                            .awaitSuccess()
                            .stdout())
                    .catchUp();
        }
        assertThat(TARANTOOL.tuples("pets")).containsExactly("[2,\"nameless\"]");
    }

    private static Mirror counting(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
        Mirror mirror = new Mirror(TARANTOOL, database);
        configure(mirror).catchUp();
        return mirror;
    }

    private static Tailrace configure(Mirror mirror, String... keys) {
        return mirror.configure(
                "mappings = [{ database = DB, table = t, space = applied, columns = [id], insert-call = count_row }]",
                String.join("\n", keys));
    }

    private static void createTables(Database database) {
        database.execute(
                "CREATE TABLE users (id INT PRIMARY KEY, v INT)",
                "CREATE TABLE stats LIKE users",
                "CREATE TABLE t LIKE users");
    }

    private static void underLoad(Database database, Runnable work) {
        AtomicBoolean writing = new AtomicBoolean(true);
        CompletableFuture<?> load = Background.run(() -> writeAtRandom(database, writing));
        try {
            work.run();
        } finally {
            writing.set(false);
        }
        load.join();
    }

    private static void assertJoinIsMirrored(Database database, Tailrace tailrace, String space) {
        // Whether a secondary row alone has a tuple depends on its past, so each gets a primary row.
        database.execute("INSERT IGNORE INTO users SELECT id, 0 FROM stats");
        tailrace.catchUp();

        assertThat(TARANTOOL.tuples(space))
                .filteredOn(tuple -> !tuple.endsWith(",null,null]"))
                .isNotEmpty()
                .isEqualTo(database.column("SELECT CONCAT('[', id, ',', users.v, ',', IFNULL(stats.v, 'null'), ']')"
                        + " FROM users LEFT JOIN stats USING (id) ORDER BY id"));
    }

    private static void writeAtRandom(Database database, AtomicBoolean writing) {
        Random random = new Random(7);
        try (Sql sql = database.connect()) {
            for (int step = 0; writing.get(); step++) {
                String change = switch (random.nextInt(5)) {
                    case 0, 1 -> "REPLACE INTO %1$s SELECT seq + %2$d, %3$d FROM seq_1_to_150";
                    case 2 -> "UPDATE %1$s SET v = %3$d WHERE id BETWEEN %2$d AND %2$d + 30";
                    case 3 -> "UPDATE IGNORE %1$s SET id = id + 17 WHERE id BETWEEN %2$d AND %2$d + 30";
                    default -> "DELETE FROM %1$s WHERE id BETWEEN %2$d AND %2$d + 200";
                };
                sql.execute(
                        "BEGIN",
                        change.formatted(random.nextBoolean() ? "users" : "stats", random.nextInt(1000), step),
                        "INSERT INTO t VALUES (" + step + ", 0)",
                        "COMMIT",
                        "DO SLEEP(0.03)");
            }
        }
    }

    private static Run awaitProgress(Run run) {
        return awaitApplied(run, count("applied") + 10);
    }

    private static Run awaitApplied(Run run, int rows) {
        return run.await(rows + " rows in Tarantool", () -> count("applied") >= rows);
    }

    private static int count(String space) {
        return TARANTOOL.eval("return box.space." + space + ":len()").asInt();
    }

    private static void assertEachRowAppliedOnce(Database database) {
        assertThat(TARANTOOL.tuples("applied"))
                .isEqualTo(database.column("SELECT CONCAT('[', id, ',1]') FROM t ORDER BY id"));
    }
}
