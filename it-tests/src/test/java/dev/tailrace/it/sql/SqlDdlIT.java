package dev.tailrace.it.sql;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.mirror.SteadyWrites;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.support.Programs;
import java.nio.file.Path;
import java.util.List;

/** The mirrors follow DDL: in place where that is sure to give the same table, and otherwise by a new copy. */
class SqlDdlIT {
    @OnServers(MARIADB)
    void aRenameMayLeaveTheNameInTheTargetAsItIs(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source);
                Database other = source.server().newDatabase()) {
            other.execute(ITEMS, "CREATE TABLE t (a DECIMAL(5,2)); INSERT INTO t VALUES (1.25)");
            mirrors.configure("include += \"" + other.name() + ".*\"").catchUp();

            mirrors.mirror(
                    "RENAME TABLE " + other.name() + ".items TO items; UPDATE items SET a = 0",
                    "ALTER TABLE " + other.name() + ".t MODIFY a INT, RENAME TO t");
        }
    }

    private static final String ITEMS = "CREATE TABLE items (id INT PRIMARY KEY, a INT, b VARCHAR(9), UNIQUE (b));"
            + " INSERT INTO items VALUES (1, 10, 'x'), (2, 20, 'y')";

    @OnEachFlavour
    void columnsAndTablesChangeInPlace(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.mirror(ITEMS, "CREATE TABLE bag (id INT, b INT); INSERT INTO bag VALUES (1, 1), (1, 1)");
            List.of("items", "bag").forEach(mirrors::plantRow);

            source.execute(
                    "ALTER TABLE items ADD c DECIMAL(7,2) NOT NULL DEFAULT 1.5 FIRST, ADD d VARCHAR(9) DEFAULT 'é''\\\\', ADD e INT NOT NULL,"
                            + " ADD f TEXT NOT NULL, ADD g DATE DEFAULT '2020-01-02', ADD h ENUM('p','q') NOT NULL, ADD i INT",
                    "UPDATE items SET i = 1 WHERE id = 1",
                    "ALTER TABLE items CHANGE a e INT, CHANGE e a INT NOT NULL",
                    "ALTER TABLE items MODIFY id BIGINT, MODIFY b VARCHAR(900), DROP KEY b, DROP i",
                    "INSERT INTO items (id, a, f) VALUES (1e10, 3, 'new')",
                    "ALTER TABLE bag CHANGE b z INT, ADD y INT DEFAULT 4; DELETE FROM bag LIMIT 1",
                    "RENAME TABLE items TO aside, bag TO items, aside TO bag; RENAME TABLE items TO sack",
                    "CREATE TABLE twin AS SELECT id, b FROM bag; CREATE TABLE gone LIKE bag; INSERT INTO gone SELECT * FROM bag",
                    "CREATE TABLE emptied LIKE twin; INSERT INTO emptied VALUES (1, 'a'); TRUNCATE emptied; DROP TABLE gone");
            mirrors.tailrace.catchUp();

            List.of("bag", "sack").forEach(mirrors::assertNotCopied);
            mirrors.assertEqual();
            source.execute("DROP DATABASE " + source.name());
            mirrors.tailrace.catchUp();
            mirrors.both.forEach(target -> assertThat(target.tables()).isEmpty());
        }
    }

    @OnServers(MARIADB)
    void aNewCopyKeepsViewsIndexesAndGrantsAndNeverShowsAPartOfTheTable(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.mirror(
                    "CREATE TABLE items (id INT PRIMARY KEY, a DECIMAL(9,2), b INT) PARTITION BY HASH (id) PARTITIONS 2",
                    "INSERT INTO items SELECT seq, seq / 100, seq FROM seq_1_to_20000");
            mirrors.both.forEach(target -> target.sql()
                    .execute("CREATE VIEW ids AS SELECT id FROM items", "CREATE INDEX users_own ON items (b)"));
            mirrors.postgres.sql().execute("GRANT SELECT ON items TO PUBLIC");

            List<Reader> readers = mirrors.both.stream()
                    .map(target -> new Reader(target, "SELECT COUNT(*) FROM ids"))
                    .toList();
            source.execute(
                    "ALTER TABLE items MODIFY a DECIMAL(9,1), ADD t DATETIME DEFAULT NOW(), DROP PRIMARY KEY, ADD PRIMARY KEY (id, b)");
            mirrors.tailrace.catchUp();
            source.execute("ALTER TABLE items TRUNCATE PARTITION p0");
            mirrors.tailrace.catchUp();

            readers.forEach(reader -> assertThat(reader.answers()).containsExactly("20000", "10000"));
            for (SqlTarget target : mirrors.both) {
                target.assertMirrors(source, "items");
                assertThat(target.tables()).containsExactly("items");
                target.sql().execute("DROP INDEX users_own" + (target.isPostgres() ? "" : " ON items"));
            }
            assertThat(mirrors.postgres.sql().value("SELECT has_table_privilege('public', 'items', 'SELECT')"))
                    .isEqualTo("t");
        }
    }

    @OnServers(MARIADB)
    void onlineSchemaChangesAreFollowedWhetherOrNotTheirOwnTablesAreMirrored(Database source) {
        Path tool = Path.of(Programs.run(Programs.inProject("scripts/get-server"), "percona-toolkit"))
                .resolve("pt-online-schema-change");
        String table = "h=%s,P=%d,u=root,D=%s,t=items"
                .formatted(Ports.HOST, source.server().port(), source.name());
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.configure("}\nsinks.mysql { exclude = [\"DB._*\"]");
            mirrors.mirror(ITEMS);
            mirrors.both.forEach(target -> target.sql().execute("CREATE VIEW ids AS SELECT id FROM items"));

            try (SteadyWrites ignored = new SteadyWrites(
                    source, "DO 0", turn -> "REPLACE INTO items (id, b) VALUES (" + turn % 50 + ", " + turn + ")")) {
                for (String clause : List.of("ADD c INT DEFAULT 3", "MODIFY a DECIMAL(9,2)")) {
                    Programs.run(tool, "--execute", "--recursion-method=none", "--alter", clause, table);
                }
            }
            // gh-ost's statements: a migration that is abandoned, and one that ends in its swap.
            String ghost = "CREATE TABLE _items_ghc (id INT PRIMARY KEY); CREATE TABLE _items_gho LIKE items;"
                    + " ALTER TABLE _items_gho DROP c, ADD d INT DEFAULT 4; INSERT INTO _items_gho (id, a, b) SELECT id, a, b FROM items";
            mirrors.mirror(
                    ghost,
                    "DROP TABLE _items_ghc, _items_gho",
                    ghost,
                    "CREATE TABLE _items_del (id INT PRIMARY KEY); DROP TABLE _items_del",
                    "RENAME TABLE items TO _items_del, _items_gho TO items",
                    "DROP TABLE _items_ghc; DROP TABLE _items_del; UPDATE items SET d = id");

            mirrors.both.forEach(target -> assertThat(target.sql().value("SELECT COUNT(*) FROM ids"))
                    .isEqualTo(source.value("SELECT COUNT(*) FROM items")));
        }
    }

    @OnServers(MARIADB)
    void droppedTablesAndColumnsCanBeKeptButNotThoseThatARuleTakesAway(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.configure("keep-dropped = true");
            mirrors.mirror(
                    ITEMS,
                    "CREATE TABLE old (id INT); INSERT INTO old VALUES (1); CREATE TABLE reborn AS SELECT 1 AS id");
            source.execute(
                    "ALTER TABLE items DROP a; UPDATE items SET b = 'z' WHERE id = 1; UPDATE items SET id = 3 WHERE id = 2",
                    "DROP TABLE old, reborn; CREATE TABLE reborn AS SELECT 2 AS id");
            mirrors.tailrace.catchUp();
            mirrors.both.forEach(target -> assertThat(target.sql().column("SELECT CONCAT(id, a, b) FROM items"))
                    .containsExactlyInAnyOrder("110z", "320y"));

            source.execute("UPDATE items SET b = 'secret' WHERE id = 1");
            mirrors.configure("keep-dropped = true, rules = [{ table = \"DB.items\", drop = [b] }]")
                    .catchUp();

            for (SqlTarget target : mirrors.both) {
                assertThat(target.columns("items")).containsOnlyKeys("id", "a");
                assertThat(target.sql().column("SELECT CONCAT(id, a) FROM items"))
                        .containsExactlyInAnyOrder("110", "320");
                assertThat(target.sql().column("SELECT id FROM old UNION ALL SELECT id FROM reborn_dropped_1"))
                        .containsExactly("1", "1");
                target.assertMirrors(source, "reborn");
            }
        }
    }
}
