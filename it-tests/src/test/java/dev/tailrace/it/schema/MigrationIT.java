package dev.tailrace.it.schema;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/** A sink starts before a migration that took many tables through the same steps, after their CREATEs were purged. */
class MigrationIT {
    private static final int TABLES = 150;
    private static final String CREATE = "CREATE TABLE t# (a INT, b# INT) CHARSET latin1";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(MARIADB)
    void eachTableIsKnownFromItsLastStepThatCannotBeUndone(ServerKind kind) {
        try (Server server = Servers.start(kind, "--debug-no-sync");
                Database database = server.newDatabase()) {
            createTables(database);
            onEachTable(database, "ALTER TABLE t# MODIFY a BIGINT");
            onEachTable(database, "ALTER TABLE t# MODIFY b# INT FIRST; INSERT INTO t# VALUES (1, 2)");
            onEachTable(database, "ALTER TABLE t# RENAME COLUMN a TO z; INSERT INTO t# VALUES (3, 4)");
            onEachTable(database, "RENAME TABLE t# TO u#; ALTER TABLE u# ADD c INT; INSERT INTO u# VALUES (5, 6, 7)");

            Run run = tailrace.configure(database, "sinks.out.start = earliest").catchUp();

            assertThat(Rows.of(run)).isEqualTo(forEachTable("t# {b#:1,a:2}", "t# {b#:3,z:4}", "u# {b#:5,z:6,c:7}"));
            assertThat(Rows.statementsOf(run))
                    .containsSubsequence(forEachTable("DDL t# []", "DDL t# [b#, a]", "DDL t# [b#, z]"));
        }
    }

    @OnServers(MARIADB)
    void rowsFromBeforeSuchAStepAreNamedByTheSchemaFile(ServerKind kind) throws IOException {
        try (Server server = Servers.start(kind, "--debug-no-sync");
                Database database = server.newDatabase()) {
            createTables(database);
            onEachTable(
                    database,
                    "INSERT INTO t# VALUES (1, 2); ALTER TABLE t# MODIFY b# INT FIRST; INSERT INTO t# VALUES (3, 4)");
            Files.writeString(
                    tailrace.folder().resolve("before.sql"),
                    "USE " + database.name() + ";" + String.join(";", forEachTable(CREATE)) + ";");

            Run run = tailrace.configure(database, "sinks.out { start = earliest, schema = before.sql }")
                    .catchUp();

            assertThat(Rows.of(run))
                    .containsExactlyInAnyOrderElementsOf(forEachTable("t# {a:1,b#:2}", "t# {b#:3,a:4}"));
        }
    }

    @OnServers(MARIADB)
    void aTableThatAnOnlineSchemaChangeHasDroppedIsKnownFromItsCopy(ServerKind kind) {
        try (Server server = Servers.start(kind, "--debug-no-sync");
                Database database = server.newDatabase()) {
            createTables(database);
            // This keeps the oldest file from telling.
            onEachTable(database, "ALTER TABLE t# MODIFY a BIGINT");
            String start = database.value("SHOW MASTER STATUS");
            onEachTable(
                    database,
                    "CREATE TABLE new# LIKE t#; ALTER TABLE new# ADD c INT; INSERT INTO t# VALUES (1, 2);"
                            + " RENAME TABLE t# TO old#, new# TO t#; DROP TABLE old#");

            Run run = tailrace.configure(database, "sinks.out.start { file = \"" + start + "\", offset = 4 }")
                    .catchUp();

            assertThat(Rows.of(run)).isEqualTo(forEachTable("t# {a:1,b#:2}"));
        }
    }

    @OnServers(MARIADB)
    void aFilteredTableIsKnownInTimeForTheCopyThatIsAdmitted(ServerKind kind) {
        try (Server server = Servers.start(kind, "--debug-no-sync");
                Database database = server.newDatabase()) {
            createTables(database);
            onEachTable(database, "ALTER TABLE t# MODIFY a BIGINT");
            database.execute(
                    "CREATE TABLE stage LIKE t1; RENAME TABLE stage TO live; INSERT INTO live VALUES (1, 2)",
                    "DROP TABLE live; FLUSH BINARY LOGS");
            String include = "sinks.out.include = [\"*.t0\", \"*.live\"]";

            Run run = tailrace.configure(database, "sinks.out.start = earliest\n" + include)
                    .catchUp();

            assertThat(Rows.of(run)).containsExactly("live {a:1,b1:2}");
        }
    }

    private static void createTables(Database database) {
        onEachTable(database, CREATE);
        database.execute("RESET MASTER");
    }

    /** A new file puts the start far behind, so that the catalogue is taken in only as the tables need it. */
    private static void onEachTable(Database database, String statements) {
        forEachTable(statements).forEach(database::execute);
        database.execute("FLUSH BINARY LOGS");
    }

    /** The first text for each table, then the second, with the table's number in place of {@code #}. */
    private static List<String> forEachTable(String... texts) {
        return Stream.of(texts)
                .flatMap(text -> IntStream.range(0, TABLES).mapToObj(i -> text.replace("#", Integer.toString(i))))
                .toList();
    }
}
