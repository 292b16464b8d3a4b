package dev.tailrace.it.tarantool;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.FaultyBuild;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Tarantool;
import org.junit.jupiter.api.AutoClose;

/** {@code tailrace verify} on spaces, which have no read view, share tuples among tables and replace NULLs. */
class VerifyIT {
    @AutoClose
    static final Tarantool TARANTOOL = new Tarantool();

    @OnServers(MARIADB)
    void differencesAreNamedWhileTheSinkIsBehindAndRepairedOnceItRuns(Database database) {
        createTablesAndSpaces(database);
        String sink = database.name();
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            Tailrace tailrace = mirror.configure("""
                    start = snapshot, time-zone = "Asia/Tokyo", spaces.users.replace-null.1.string = none
                    mappings = [
                      { database = DB, table = users, space = users, columns = [id, name, seen, price, f, tags, raw, big, place] }
                      { database = DB, table = stats, columns = [id, visits] }
                      { database = DB, table = words, space = words, columns = [word, n] }
                      { database = DB, table = called, space = called, columns = [id], insert-call = ignore }
                    ]""");
            tailrace.catchUp();
            database.execute("DELETE FROM users WHERE id = 3");
            tailrace.catchUp();
            database.execute("UPDATE users SET name = 'later' WHERE id > 2000; DELETE FROM users WHERE id = 9;"
                    + " UPDATE users SET id = 4000 WHERE id = 10; INSERT INTO words VALUES ('d', 4)");
            TARANTOOL.eval("""
                    box.space.users:delete(7) box.space.users:insert({8000, 'ghost'})
                    box.space.users:update(2500, {{'=', 3, 'never'}}) box.space.users:update(1, {{'=', 10, 11}})
                    box.space.words:delete('B') box.space.words:insert({'b', 2}) box.space.words:delete("c'\\n")""");

            Run behind = tailrace.finish("verify", sink);

            assertThat(behind.awaitExit()).isEqualTo(1);
            assertThat(behind.stdout().replace(sink, "db")).as(behind::toString).isEqualTo("""
                    db.called: not comparable (Functions write its space, and they may store anything.)
                    db.stats: different (rows: 1 different in visits)
                      different id=1 in visits
                    db.users: different (rows: 1 missing, 1 extra, 1 different in seen)
                      missing id=7
                      extra id=8000
                      different id=2500 in seen
                    db.words: different (rows: 2 missing, 1 extra)
                      missing word="B"
                      missing word="c'\\u000a"
                      extra word="b"
                    db: not equal (tables: 3 different, 1 not comparable)
                    """);

            Run running = tailrace.follow();
            Run repair = tailrace.finish("verify", sink, sink + ".users", sink + ".stats", sink + ".words", "--repair");

            assertThat(repair.awaitExit()).as(repair::stdout).isZero();
            assertThat(repair.stdout()).contains(".words (rows: 3)").doesNotContain("new copy");
            assertThat(running.stderr()).doesNotContain("snapshot_restarted");
            assertThat(TARANTOOL.tuples("words"))
                    .containsExactlyInAnyOrder("[\"a\",1]", "[\"B\",2]", "[\"c'\\n\",3]", "[\"d\",4]");
            assertThat(TARANTOOL
                            .eval(
                                    "return box.space.users:get(7)[2] .. box.space.users:get(1)[10] .. box.space.users:count(8000)")
                            .asText())
                    .isEqualTo("é100");
            assertThat(tailrace.finish("verify", sink, sink + ".usres").stderr())
                    .contains("usres matches no table");
        }
    }

    @OnServers(MARIADB)
    void aFaultInOurOwnEncoderIsCaughtByTheSameBuild(Database database) {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, n INT, d DOUBLE); INSERT INTO t VALUES (1, 1, 0.5), (2, 2, 0.1)");
        TARANTOOL.createSpace("planted");
        FaultyBuild build = new FaultyBuild(
                "sink-tarantool/src/main/java/dev/tailrace/sink/tarantool/tuple/FieldEncoder.java",
                "out.packDouble(value)",
                "out.packDouble((float) value)");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            String file = mirror.configure(
                            "start = snapshot, mappings = [{ database = DB, table = t, space = planted, columns = [id, n, d] }]")
                    .configFile()
                    .toString();
            build.start("run", "-c", file, "--until-caught-up").awaitSuccess();

            Run verify = build.start("verify", "-c", file, database.name());

            assertThat(verify.awaitExit()).isEqualTo(1);
            assertThat(verify.lines()).as(verify::toString).hasSize(3).contains("  different id=2 in d");
        }
    }

    private static void createTablesAndSpaces(Database database) {
        database.execute("""
                CREATE TABLE users (id INT PRIMARY KEY, name TEXT, seen TIMESTAMP(2) NULL, price DECIMAL(30,2), f FLOAT,
                    tags SET('a', 'b'), raw BLOB, big BIGINT UNSIGNED, place POINT);
                CREATE TABLE stats (id INT PRIMARY KEY, visits INT);
                CREATE TABLE words (word VARCHAR(9) PRIMARY KEY, n INT);
                CREATE TABLE called (id INT PRIMARY KEY);
                INSERT INTO users SELECT seq, IF(seq = 2, NULL, 'é'), '2027-01-01 04:05:06.70', -seq / 4, 0.1, 'a,b', 0xFF00,
                    18446744073709551615, POINT(1, 2) FROM seq_1_to_3000;
                INSERT INTO stats VALUES (1, 10), (2, NULL), (3, 30), (5000, 50);
                INSERT INTO words VALUES ('a', 1), ('B', 2), ('c''\\n', 3)""");
        TARANTOOL.eval("""
                box.schema.space.create('users', {format = {{'id', 'unsigned'}, {'name', 'any', is_nullable = true},
                    {'seen', 'any', is_nullable = true}, {'price', 'decimal', is_nullable = true}}}):create_index('primary')
                box.schema.space.create('words'):create_index('primary', {type = 'hash', parts = {{1, 'string'}}})
                box.schema.space.create('called'):create_index('primary')
                rawset(_G, 'ignore', function() end)""");
    }
}
