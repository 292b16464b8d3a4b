package dev.tailrace.it.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** A sink's filter changes between the prepare of an XA transaction and its commit. */
class XaFilterIT {
    private static final String NARROW = "sinks.out.exclude = [\"*.later\"]";
    private static final int FIRST_FORMAT_LENGTH = 13;

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @AutoClose
    final Tailrace other = new Tailrace();

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void rowsOfATableAdmittedMeanwhileComeAtTheCommitAndWereNeverStored(Database database) {
        createTables(database);
        tailrace.configure(database, NARROW, "sinks.out.original-sql = true").catchUp();
        other.configure(database, NARROW, "sinks.out.start = snapshot").catchUp();
        if (!database.server().kind().isMariaDb()) {
            database.execute("SET binlog_rows_query_log_events = ON");
        }
        prepare(database);
        try {
            assertThat(tailrace.catchUp().rows()).isEmpty();
            assertThat(other.catchUp().rows()).isEmpty();
            assertThat(storedText(tailrace)).contains("admitted").doesNotContain("shut-out");

            assertThat(Changes.rows(other.configure(database).catchUp())).containsExactly("SNAPSHOT later old");
        } finally {
            database.execute("XA COMMIT 'wide'");
        }

        for (Tailrace each : List.of(tailrace, other)) {
            assertThat(Changes.rows(each.configure(database).catchUp()))
                    .containsExactly("INSERT first admitted", "INSERT later shut-out");
            assertThat(storedText(each)).doesNotContain("admitted");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aTransactionOfTheFirstFormatIsLookedUpAgain(Database database) {
        createTables(database);
        tailrace.configure(database, NARROW).catchUp();
        prepare(database);
        tailrace.catchUp();
        storeInFirstFormat(tailrace);

        database.execute("XA COMMIT 'wide'");

        assertThat(Changes.rows(tailrace.configure(database).catchUp()))
                .containsExactly("INSERT first admitted", "INSERT later shut-out");
    }

    @OnServers(ServerKind.MARIADB)
    void onceThePrepareIsPurgedOnlyASinkThatKnowsItLacksRowsStops(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            createTables(database);
            List<Tailrace> both = List.of(tailrace, other);
            both.forEach(each -> each.configure(database, NARROW).catchUp());
            prepare(database);
            server.execute("FLUSH BINARY LOGS");
            both.forEach(Tailrace::catchUp);
            storeInFirstFormat(other);
            Changes.purgeAll(server);
            database.execute("XA COMMIT 'wide'");

            assertThat(Changes.rows(other.catchUp())).containsExactly("INSERT first admitted");
            assertThat(Changes.failure(tailrace.configure(database).startCatchingUp(), 1))
                    .contains("Exclude " + database.name() + ".later until", "tailrace snapshot");

            assertThat(Changes.rows(tailrace.configure(database, NARROW).catchUp()))
                    .containsExactly("INSERT first admitted");
            tailrace.configure(database)
                    .start("snapshot", "-c", "tailrace.conf", "out", "*.later")
                    .awaitSuccess();
            assertThat(Changes.rows(tailrace.catchUp()))
                    .containsExactly("SNAPSHOT later old", "SNAPSHOT later shut-out");
        }
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void aCascadeFromAParentThatWasNotStoredIsNotMissed(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            database.execute(
                    "CREATE TABLE later (id INT PRIMARY KEY)",
                    "CREATE TABLE child (a INT PRIMARY KEY, FOREIGN KEY (a) REFERENCES later (id) ON DELETE CASCADE)",
                    "CREATE TABLE first (id INT PRIMARY KEY)",
                    "INSERT INTO later VALUES (1), (2); INSERT INTO child VALUES (1), (2)");
            // MariaDB maps the child too, so a sink that has stored the maps' names stops for the child's own sake.
            List<Tailrace> both = kind.isMariaDb() ? List.of(other) : List.of(tailrace, other);
            both.forEach(each -> each.configure(database, "sinks.out.include = [\"*.first\"]")
                    .catchUp());
            database.execute("XA START 'p'", "DELETE FROM later WHERE id = 1", "XA END 'p'", "XA PREPARE 'p'");
            server.execute("FLUSH BINARY LOGS");
            both.forEach(Tailrace::catchUp);
            storeInFirstFormat(other);
            Changes.purgeAll(server);
            both.forEach(each -> each.configure(database, NARROW, "sinks.out.snapshot-when-stale = true")
                    .catchUp());
            database.execute("XA COMMIT 'p'");

            both.forEach(each -> assertThat(Changes.rows(each.catchUp())).containsExactly("SNAPSHOT child 2"));
        }
    }

    private static void createTables(Database database) {
        database.execute(
                "CREATE TABLE first (a VARCHAR(9) PRIMARY KEY)",
                "CREATE TABLE later LIKE first",
                "INSERT INTO later VALUES ('old')");
    }

    private static void prepare(Database database) {
        database.execute(
                "XA START 'wide'",
                "INSERT INTO first VALUES ('admitted')",
                "INSERT INTO later VALUES ('shut-out')",
                "XA END 'wide'",
                "XA PREPARE 'wide'");
    }

    private static String storedText(Tailrace tailrace) {
        StringBuilder text = new StringBuilder();
        try (CheckpointStore stored = StateFolder.inspect(tailrace.folder().resolve("state"), "out")) {
            stored.keys().forEach(key -> text.append(new String(stored.get(key), ISO_8859_1)));
        }
        return text.toString();
    }

    private static void storeInFirstFormat(Tailrace tailrace) {
        try (StateFolder state = StateFolder.lock(tailrace.folder().resolve("state"));
                CheckpointStore stored = state.openCheckpoint("out")) {
            String key = stored.keys().stream()
                    .filter(each -> each.startsWith("xa/"))
                    .findAny()
                    .orElseThrow();
            byte[] summary = Arrays.copyOf(stored.get(key), FIRST_FORMAT_LENGTH);
            summary[0] = 1;
            stored.put(new CheckpointEntry(key, summary));
            stored.commit();
        }
    }
}
