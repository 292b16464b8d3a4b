package dev.tailrace.it.log;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static dev.tailrace.it.server.ServerKind.MYSQL_9;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SnapshotOptions;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.stream.CascadedTables;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

class CascadesIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @TempDir
    Path spill;

    @OnServers(MARIADB)
    void fromFarBackARestoredParentReachesAnOlderChildWhoseKeyIsSinceGone(Database database) {
        database.execute(
                "CREATE TABLE p (id INT PRIMARY KEY)",
                "CREATE TABLE c (id INT, CONSTRAINT k FOREIGN KEY (id) REFERENCES p (id) ON DELETE CASCADE)");
        String start = database.value("SELECT @@gtid_binlog_pos");
        database.execute(
                "SET foreign_key_checks = 0; DROP TABLE p; CREATE TABLE p (id INT PRIMARY KEY); SET foreign_key_checks = 1",
                "INSERT INTO p VALUES (1); DELETE FROM p",
                "ALTER TABLE c DROP FOREIGN KEY k; FLUSH BINARY LOGS");

        assertThat(tailrace.configure(database, "sinks.out.start.gtid = \"" + start + "\"")
                        .catchUp()
                        .events())
                .map(CascadesIT::spell)
                .contains("DELETE p[\"" + database.name() + ".c\"]");
    }

    @OnServers({MARIADB, MYSQL_8_4, MYSQL_9})
    void aChangeNamesTheTablesThatItsKeysOfThatTimeReachUnlessTheServerLogsTheirRows(Database database) {
        database.execute(
                "CREATE TABLE p (id INT PRIMARY KEY, n INT)",
                "CREATE TABLE hidden (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES p (id) ON DELETE CASCADE)",
                "CREATE TABLE deep (id INT, CONSTRAINT k FOREIGN KEY (id) REFERENCES hidden (id) ON DELETE SET NULL)",
                "CREATE TABLE later (id INT)",
                "INSERT INTO p (id) VALUES (1), (2), (3), (4), (5); INSERT INTO hidden VALUES (1); INSERT INTO deep VALUES (1)");
        tailrace.configure(database, "sinks.out.exclude = [\"*.hidden\"]").catchUp();

        database.execute(
                "INSERT INTO later VALUES (2)",
                "DELETE FROM p WHERE id = 1",
                "UPDATE p SET id = 13 WHERE id = 3",
                "ALTER TABLE later ADD FOREIGN KEY (id) REFERENCES p (id) ON UPDATE CASCADE",
                "UPDATE p SET n = 1 WHERE id = 2",
                "UPDATE p SET id = 12 WHERE id = 2",
                "SET foreign_key_checks = 0; DELETE FROM p WHERE id = 4; SET foreign_key_checks = 1",
                "REPLACE INTO p VALUES (5, 5)",
                "ALTER TABLE deep DROP FOREIGN KEY k",
                "DELETE FROM p WHERE id = 5");

        List<String> changes = tailrace.catchUp().events().stream()
                .filter(event -> event.has("before"))
                .map(event -> spell(event).replace(database.name() + ".", ""))
                .toList();
        if (database.server().kind() == MYSQL_9) {
            assertThat(changes).contains("UPDATE deep", "UPDATE later").noneMatch(change -> change.contains("["));
        } else {
            assertThat(changes)
                    .containsExactly(
                            "INSERT later",
                            "DELETE p[\"deep\"]",
                            "UPDATE p",
                            "UPDATE p",
                            "UPDATE p[\"later\"]",
                            "DELETE p",
                            "DELETE p[\"deep\"]",
                            "INSERT p",
                            "DELETE p");
        }
    }

    @OnServers({MARIADB, MYSQL_8_4})
    void theServerIsAskedForKeysThatTheLogLeavesOpen(Database database) {
        database.execute("CREATE TABLE p (id INT PRIMARY KEY)", "CREATE TABLE u (id INT)");
        tailrace.configure(database).catchUp();

        database.execute(
                "CREATE TABLE c (id INT REFERENCES p (id) ON DELETE CASCADE)",
                "INSERT INTO p VALUES (1); INSERT INTO u VALUES (1); DELETE FROM u; DELETE FROM p",
                "ALTER TABLE c ADD n INT",
                "ALTER TABLE c DROP n");

        // Only MariaDB makes a key of a column's own REFERENCES.
        String reached = database.server().kind() == MARIADB ? "[\"" + database.name() + ".c\"]" : "";
        assertThat(tailrace.catchUp().events().stream()
                        .map(CascadesIT::spell)
                        .filter(change -> change.startsWith("DELETE")))
                .containsExactly("DELETE u", "DELETE p" + reached);
    }

    @OnServers({MARIADB, MYSQL_8_4})
    void onlyAMirrorGetsTheKeysOfAFilteredParentAndEverySinkHearsWhatItReached(Database database) {
        database.execute(
                "CREATE TABLE hidden (id INT PRIMARY KEY, secret INT)",
                "CREATE TABLE c (id INT, FOREIGN KEY (id) REFERENCES hidden (id) ON DELETE CASCADE ON UPDATE CASCADE)",
                "CREATE TABLE padding (a LONGBLOB)");
        FilePosition start = Changes.endOfLog(database.server());
        database.execute(
                "INSERT INTO hidden VALUES (1, 7), (2, 7), (3, 7), (4, 7)",
                "UPDATE hidden SET secret = 8",
                "UPDATE hidden SET id = 11 WHERE id = 1",
                "DELETE FROM hidden WHERE id = 2",
                "XA START 'cascade'; DELETE FROM hidden WHERE id = 3; XA END 'cascade'; XA PREPARE 'cascade'; XA COMMIT 'cascade'",
                "SET binlog_format = STATEMENT; DELETE FROM hidden WHERE id = 4; SET binlog_format = ROW",
                // So far behind, the reader does not start with the catalogue's tables.
                "INSERT INTO padding VALUES (REPEAT('x', 1100000))");

        assertThat(read(database, start, true))
                .containsExactly(
                        "{id=1} {id=11} [id]", "reached", "{id=2} null [id]", "reached", "unreported", "unreported");
        assertThat(read(database, start, false))
                .containsExactly("unreported", "unreported", "unreported", "unreported");
    }

    /** What {@link Cascade} tells a mirror to do. */
    @OnServers({MARIADB, MYSQL_8_4})
    void innoDbMatchesByCollationButNoticesAnyChangeOfBytes(Database database) {
        if (database.server().kind() == MYSQL_8_4) {
            database.execute("SET restrict_fk_on_non_standard_key = OFF");
        }
        database.execute(
                "CREATE TABLE p (id INT PRIMARY KEY, k VARCHAR(5), KEY (k)) COLLATE latin1_swedish_ci",
                """
                CREATE TABLE c (id INT PRIMARY KEY, k VARCHAR(5), at DATETIME ON UPDATE NOW(),
                  FOREIGN KEY (k) REFERENCES p (k) ON UPDATE CASCADE ON DELETE CASCADE) COLLATE latin1_swedish_ci""",
                "CREATE TABLE tree (id INT PRIMARY KEY, up INT, FOREIGN KEY (up) REFERENCES tree (id) ON UPDATE CASCADE ON DELETE CASCADE)",
                "INSERT INTO p VALUES (1, 'a'), (2, 'b'), (3, 'b'), (4, NULL)",
                "INSERT INTO c (id, k) VALUES (1, 'a '), (2, 'B'), (3, NULL)",
                "UPDATE p SET k = 'A' WHERE id = 1",
                "DELETE FROM p WHERE id IN (2, 4)",
                "INSERT INTO tree VALUES (1, NULL), (2, 1); UPDATE tree SET up = 2 WHERE id = 1");

        assertThat(database.column("SELECT CONCAT_WS('|', id, k, at) FROM c ORDER BY id"))
                .containsExactly("1|A", "3");
        assertThatThrownBy(() -> database.execute("UPDATE tree SET id = 9 WHERE id = 1"))
                .hasStackTraceContaining("foreign key constraint fails");
        database.execute("DELETE FROM tree WHERE id = 1");
        assertThat(database.column("SELECT id FROM tree")).isEmpty();

        database.execute("INSERT INTO tree VALUES (0, NULL)"
                + IntStream.range(0, 16)
                        .mapToObj(up -> ", (" + (up + 1) + ", " + up + ")")
                        .collect(joining()));
        assertThatThrownBy(() -> database.execute("DELETE FROM tree WHERE id = 0"))
                .hasRootCauseInstanceOf(SQLException.class);
    }

    /** The rows that a sink of the table c gets, and what each boundary says of that table. */
    private List<String> read(Database database, FilePosition start, boolean mirror) {
        TableName child = new TableName(database.name(), "c");
        SnapshotOptions options =
                new SnapshotOptions(1, SnapshotOptions.UNLIMITED, SnapshotOptions.UNLIMITED, false, mirror);
        Selection selection = new Selection(new Only(child), Selection.Statements.DELIVER, true, null, spill, options);
        ServerSettings server = ServerSettings.of(
                Ports.HOST,
                database.server().port(),
                new Login(Server.USER, Server.PASSWORD),
                TlsSettings.of(TlsSettings.Mode.REQUIRED));
        ChangeRequest request =
                new ChangeRequest(selection, new Start.AtOffset(start), null, new Empty(), true, SnapshotRequests.NONE);
        List<String> seen = new ArrayList<>();
        try (ChangeStream stream = ServiceLoader.load(Source.class)
                        .findFirst()
                        .orElseThrow()
                        .changes(ServerGroup.of(server), request);
                ChangeStream.Reading reading = stream.connect(null, null)) {
            for (StreamItem item = reading.reader().next();
                    !(item instanceof StreamItem.CaughtUp);
                    item = reading.reader().next()) {
                if (item instanceof CommittedTransaction transaction) {
                    boolean mayChange = transaction.mayChange(child);
                    CascadedTables cascades = transaction
                            .decode((change, size) -> {
                                if (change instanceof RowChange row) {
                                    seen.add(spellFiltered(row));
                                }
                            })
                            .cascades();
                    if (cascades.reached().contains(child)) {
                        assertThat(mayChange).isTrue();
                        seen.add(cascades.unreported().contains(child) ? "unreported" : "reached");
                    }
                }
            }
        }
        return seen;
    }

    private static String spellFiltered(RowChange row) {
        assertThat(row.cascade().ofFilteredParent()).isTrue();
        assertThat(row.cascade().inexact()).isEmpty();
        assertThat(row.originalSql()).isNull();
        return row.before().toMap() + " "
                + (row.after() == null ? null : row.after().toMap()) + " "
                + row.cascade()
                        .referencesTo(row.definition().name())
                        .get(0)
                        .key()
                        .columns();
    }

    private record Only(TableName table) implements TableFilter {
        @Override
        public boolean admits(TableName other) {
            return table.equals(other);
        }

        @Override
        public boolean admitsAnyIn(String database) {
            return table.database().equals(database);
        }
    }

    private record Empty() implements Checkpoint {
        @Override
        public Set<String> keys() {
            return Set.of();
        }

        @Override
        public byte[] get(String key) {
            throw new NoSuchElementException(key);
        }
    }

    private static String spell(JsonNode event) {
        return event.get("type").asText() + " " + event.get("table").asText() + event.path("cascades");
    }
}
