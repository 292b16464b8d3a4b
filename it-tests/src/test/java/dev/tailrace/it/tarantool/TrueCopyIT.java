package dev.tailrace.it.tarantool;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.mirror.MirrorProof;
import dev.tailrace.it.mirror.MirrorTarget.MirroredTable;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Tarantool;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;

/** The spaces equal their tables after what the binlog has no rows for, or the sink stops. */
class TrueCopyIT {
    @AutoClose
    static final Tarantool TARANTOOL = new Tarantool();

    private static final Spaces SPACES = new Spaces(TARANTOOL);

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void randomWritesDdlAndKillsLeaveTheSpacesEqualToTheTables(Database database) {
        new MirrorProof(database, SPACES).run();
    }

    @OnServers(MARIADB)
    void eachKnownWayToDriftEndsInATrueCopy(Database database) {
        String halves =
                " PARTITION BY RANGE (id) (PARTITION p0 VALUES LESS THAN (2), PARTITION p1 VALUES LESS THAN (9))";
        Map<String, String> cases = Map.ofEntries(
                Map.entry("swapped", "RENAME TABLE @ TO aside, other TO @, aside TO other"),
                Map.entry(
                        "rotated",
                        "CREATE TABLE fresh (id INT, n INT) SELECT 7 id, 7 n; RENAME TABLE @ TO old, fresh TO @"),
                Map.entry("part_dropped", "ALTER TABLE @ DROP PARTITION p0"),
                Map.entry("part_emptied", "ALTER TABLE @ TRUNCATE PARTITION p1"),
                Map.entry("part_exchanged", "ALTER TABLE @ EXCHANGE PARTITION p1 WITH TABLE spare"),
                Map.entry("rounded", "ALTER TABLE @ MODIFY n DECIMAL(5,0)"),
                Map.entry("thinned", "ALTER IGNORE TABLE @ ADD UNIQUE (n)"),
                Map.entry(
                        "replaced",
                        "SET STATEMENT max_statement_time = 99 FOR CREATE OR REPLACE TABLE @ (id INT, n INT)"),
                Map.entry("refilled", "ALTER TABLE @ DROP n; ALTER TABLE @ ADD n CHAR(3) DEFAULT 'EUR'"),
                Map.entry(
                        "orphaned",
                        "ALTER TABLE @ ADD FOREIGN KEY (id) REFERENCES parent (id) ON DELETE CASCADE; DELETE FROM parent WHERE id = 2"),
                Map.entry(
                        "text_keyed",
                        "ALTER TABLE @ DROP PRIMARY KEY, MODIFY n TEXT NOT NULL; UPDATE @ SET n = id; ALTER TABLE @ ADD UNIQUE (n)"));
        String definition = " (id INT PRIMARY KEY, n DECIMAL(5,2))";
        for (String table : List.of("other", "spare", "parent")) {
            database.execute(
                    "CREATE TABLE " + table + definition, "INSERT INTO " + table + " VALUES (2, 0), (3, 0), (4, 0)");
        }
        database.execute("INSERT INTO parent VALUES (1, 0)");
        cases.keySet()
                .forEach(table -> database.execute(
                        "CREATE TABLE " + table + definition + (table.startsWith("part") ? halves : ""),
                        "INSERT INTO " + table + " VALUES (1, 1.25), (2, 1.25), (3, 3.75)"));
        List<MirroredTable> tables = cases.keySet().stream()
                .map(name -> new MirroredTable(name, List.of("id", "n")))
                .toList();
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            Tailrace tailrace =
                    mirror.configure("start = snapshot, statements = deliver", SPACES.prepare(database.name(), tables));
            tailrace.catchUp();
            cases.forEach((table, statements) -> database.execute(statements.replace("@", table)));
            tailrace.catchUp();
            assertEqual(database, tables);

            database.execute("SET binlog_format = STATEMENT", "DELETE FROM rounded WHERE id = 1");
            tailrace.catchUp();
            assertEqual(database, tables);
        }
    }

    @OnServers(MARIADB)
    void whatCanBeReplayedIsNotCopiedAgain(Database database) {
        String cascade = " ON DELETE CASCADE ON UPDATE CASCADE";
        database.execute("""
                CREATE TABLE a (id INT PRIMARY KEY, k VARBINARY(4) UNIQUE);
                CREATE TABLE b (id INT PRIMARY KEY, k VARBINARY(4) UNIQUE, x INT, FOREIGN KEY (k) REFERENCES a (k)%1$s);
                CREATE TABLE c (id INT PRIMARY KEY, k VARBINARY(4), FOREIGN KEY (k) REFERENCES b (k)%1$s);
                CREATE TABLE extra (id INT PRIMARY KEY, v INT, FOREIGN KEY (id) REFERENCES a (id) ON DELETE CASCADE);
                CREATE TABLE users (id INT PRIMARY KEY);
                INSERT INTO a VALUES (1, 'p'), (2, 'q'); INSERT INTO b VALUES (3, 'p', 0), (4, 'q', 0);
                INSERT INTO c VALUES (5, 'p'), (6, 'q'); INSERT INTO extra VALUES (1, 10), (2, 20);
                INSERT INTO users VALUES (1), (2)""".formatted(cascade));
        List.of("b", "c", "users").forEach(TARANTOOL::createSpace);
        TARANTOOL.eval("box.space.c:create_index('k', {unique = false, parts = {2, 'string'}})");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            mirror.configure("""
                    start = snapshot
                    mappings = [
                      { database = DB, table = b, space = b, columns = [id, k] }
                      { database = DB, table = c, space = c, columns = [id, k] }
                      { database = DB, table = users, space = users, columns = [id] }
                      { database = DB, table = extra, columns = [id, v] }
                    ]""").catchUp();
            // A copy would remove these.
            TARANTOOL.eval("box.space.b:insert({9, 'z'}) box.space.c:insert({9, 'z'}) box.space.users:insert({9, 9})");
            database.execute("""
                    ALTER TABLE b MODIFY x TINYINT, ADD y INT DEFAULT 1;
                    UPDATE a SET k = 'r' WHERE id = 1; DELETE FROM a WHERE id = 2""");
            mirror.tailrace.catchUp();
        }
        assertThat(TARANTOOL.tuples("b")).containsExactly("[3,\"r\"]", "[9,\"z\"]");
        assertThat(TARANTOOL.tuples("c")).containsExactly("[5,\"r\"]", "[9,\"z\"]");
        assertThat(TARANTOOL.tuples("users")).containsExactly("[1,10]", "[2,null]", "[9,9]");
    }

    @OnServers(MARIADB)
    void aLongSweepTakesSeveralTransactionsAndIsFinishedAfterACrash(Database database) {
        TARANTOOL.createSpace("swept");
        TARANTOOL.createSpace("deletions");
        TARANTOOL.eval("""
                box.space.swept:create_index('v', {parts = {2, 'unsigned'}})
                box.atomic(function() for id = 1, 6000 do box.space.swept:insert({id, id}) end end)
                box.schema.func.create('drop_row', {body = [[function(row)
                    if row[0] == 5900 and box.space.deletions:get(0) == nil then box.error(box.error.READONLY) end
                    box.space.deletions:insert({row[0]})
                    box.space.swept:delete(row[0])
                end]]})""");
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, v INT)", "INSERT INTO t VALUES (1, 2), (2, 1)");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            Run run = mirror.configure(
                            "start = snapshot, mappings = [{ database = DB, table = t, space = swept, columns = [id, v], delete-call = drop_row }]")
                    .follow()
                    .awaitLog("event=retrying");
            run.kill();
            SPACES.crash();
            assertThat(TARANTOOL.eval("return box.space.swept:len()").asInt()).isBetween(3, 5999);

            TARANTOOL.eval("box.space.deletions:insert({0})");
            mirror.tailrace.catchUp();
        }
        assertThat(TARANTOOL.tuples("swept")).containsExactly("[1,2]", "[2,1]");
        assertThat(TARANTOOL.tuples("tailrace"))
                .noneMatch(tuple -> tuple.matches("\\[\"" + database.name() + "\",\"(marked|backlog).*"));
    }

    @OnServers(MARIADB)
    void whatCannotBeMirroredTrulyStopsTheSinkByName(Database database) {
        TARANTOOL.createSpace("doubled");
        TARANTOOL.createSpace("bypassed");
        TARANTOOL.eval("function keep_elsewhere() end");
        database.execute("CREATE TABLE t (id INT, n INT)", "INSERT INTO t VALUES (1, 1)");
        String mapping = "start = snapshot, mappings = [{ database = DB, table = t, columns = [id, n], %s }]";
        try (Mirror direct = new Mirror(TARANTOOL, database);
                Mirror calling = new Mirror(TARANTOOL, database)) {
            String call = "space = bypassed, insert-call = keep_elsewhere";
            direct.configure(mapping.formatted("space = doubled")).catchUp();
            calling.configure("position-key = calling", mapping.formatted(call)).catchUp();
            database.execute(
                    "INSERT INTO t VALUES (1, 2)", "DELETE FROM t WHERE n = 2", "ALTER TABLE t MODIFY n TINYINT");
            database.execute("CREATE TABLE keyed (n INT PRIMARY KEY, id INT) SELECT n + 1 AS n, id FROM t");

            assertThat(direct.failure()).contains(".t into the space doubled", "Two of its rows have the same key");
            database.execute("INSERT INTO keyed VALUES (3, 1)");
            direct.configure(
                    "position-key = keyed", mapping.replace("= t,", "= keyed,").formatted("space = doubled"));
            assertThat(direct.failure()).contains(".keyed into the space doubled", "Two of its rows have the same key");
            assertThat(calling.failure()).contains(".t into the space bypassed", "Two of its rows have the same key");
            calling.configure("position-key = again", mapping.formatted(call)).catchUp();
            database.execute("ALTER TABLE t MODIFY n DOUBLE");
            assertThat(calling.failure()).contains(".t into the space bypassed", "Give the mapping a truncate-call");
            calling.configure("position-key = again", mapping.formatted(call + ", truncate-call = keep_elsewhere"))
                    .catchUp();
        }
    }

    @OnServers(MARIADB)
    void aKeyThatStopsBeingUniqueIsNoticedInAMergedSpace(Database database) {
        TARANTOOL.createSpace("merged");
        database.execute(
                "CREATE TABLE users (id INT PRIMARY KEY, name CHAR(3))",
                "CREATE TABLE visits (id INT PRIMARY KEY, user INT NOT NULL, n INT, UNIQUE one (user))",
                "INSERT INTO users VALUES (1, 'ann'), (2, 'bob')",
                "INSERT INTO visits VALUES (10, 1, 5), (20, 2, 6)");
        try (Mirror mirror = new Mirror(TARANTOOL, database)) {
            mirror.configure(
                            "start = snapshot, mappings = [",
                            "{ database = DB, table = users, space = merged, columns = [id, name] }",
                            "{ database = DB, table = visits, columns = [user, n] }]")
                    .catchUp();
            database.execute("ALTER TABLE visits DROP KEY one", "UPDATE visits SET id = 11 WHERE id = 10");
            mirror.tailrace.catchUp();
            database.execute("DELETE FROM visits WHERE id = 11", "UPDATE visits SET user = 1");
            mirror.tailrace.catchUp();
            assertThat(TARANTOOL.tuples("merged")).containsExactly("[1,\"ann\",6]", "[2,\"bob\",null]");

            database.execute("INSERT INTO visits VALUES (30, 1, 7)");

            assertThat(mirror.failure()).contains(".visits into the space merged", "Two of its rows have the same key");
        }
    }

    private static void assertEqual(Database database, List<MirroredTable> tables) {
        tables.forEach(table -> MirrorProof.compare(database, SPACES, table));
    }
}
