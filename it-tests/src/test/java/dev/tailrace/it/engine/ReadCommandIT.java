package dev.tailrace.it.engine;

import static dev.tailrace.it.engine.Numbers.ids;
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
import dev.tailrace.it.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReadCommandIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void filesGzipAndStandardInputGiveTheSameRows(Database database) {
        List<Path> files = twoFilesOfThreeRows(database);

        Run plain = read(files.get(0) + " " + files.get(1));
        Run mixed = Shell.start(
                        tailrace,
                        "gzip < %s > first.gz; gzip < %s | tailrace read first.gz -".formatted(files.toArray()))
                .awaitSuccess();

        assertThat(ids(plain)).isEqualTo(ids(mixed)).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(plain.stderr()).isEmpty();
    }

    @OnServers(ServerKind.MARIADB)
    void filtersChooseWholeTransactionsAndEarlierDdlStillNamesTheColumns(Database database) {
        List<Path> files = twoFilesOfThreeRows(database);
        String both = files.get(0) + " " + files.get(1) + " ";
        List<JsonNode> rows = read(both).rows();

        assertThat(ids(read(both + "--start-position " + rows.get(1).at("/position/offset") + " --stop-position "
                        + rows.get(4).at("/position/offset"))))
                .containsExactly(2, 3, 4);
        assertThat(ids(read(both + "--exclude-gtids " + rows.get(2).get("gtid") + " --include-gtids "
                        + rows.get(4).get("gtid"))))
                .containsExactly(4, 5);
        assertThat(ids(read(both + "--start-time 2001-09-09T01:46:42Z --stop-time 2001-09-09T01:46:44Z")))
                .containsExactly(2, 3);
        assertThat(read(both + "--exclude '*.t'").events()).isEmpty();
    }

    @OnServers(ServerKind.MARIADB)
    void filesOutOfOrderOrWithOneLeftOutAreRefused(Database database) {
        List<Path> files = twoFilesOfThreeRows(database);

        for (List<Path> wrong : List.of(List.of(files.get(1), files.get(0)), List.of(files.get(0), rotate(database)))) {
            Run run =
                    tailrace.start("read", wrong.get(0).toString(), wrong.get(1).toString());
            assertThat(run.awaitExit()).isEqualTo(2);
            assertThat(run.stderr()).contains("not " + wrong.get(1).getFileName());
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aSchemaFileNamesTheColumnsOfATableCreatedEarlier(Database database) throws IOException {
        Path second = twoFilesOfThreeRows(database).get(1);
        String create = database.rows("SHOW CREATE TABLE t").get(0).get("Create Table");
        Files.writeString(tailrace.folder().resolve("dump.sql"), "USE " + database.name() + ";\n" + create + ";\n");

        assertThat(ids(read(second + " --schema dump.sql"))).containsExactly(4, 5, 6);
    }

    @OnServers(ServerKind.MARIADB)
    void aFileThatIsCutShortGivesItsWholeTransactionsAndThenFails(Database database) throws IOException {
        Path first = twoFilesOfThreeRows(database).get(0);
        int third = read(first.toString()).rows().get(2).at("/position/offset").asInt();
        Files.write(tailrace.folder().resolve("cut"), Arrays.copyOf(Files.readAllBytes(first), third + 50));

        Run cut = tailrace.start("read", "cut");
        Run missing = tailrace.start("read", "cut", "missing");

        assertThat(cut.awaitExit()).isEqualTo(1);
        assertThat(ids(cut)).containsExactly(1, 2);
        assertThat(cut.stderr()).startsWith("tailrace: cut").hasLineCount(1);
        assertThat(missing.awaitExit()).isEqualTo(2);
        assertThat(missing.stdout()).isEmpty();
    }

    @OnServers(ServerKind.MARIADB)
    void aPatternBeyondAsciiMatchesWithoutALocale(Database database) throws IOException {
        String name = rotate(database).getFileName().toString();
        database.execute("CREATE TABLE größe (id INT); INSERT INTO größe VALUES (1); FLUSH BINARY LOGS");
        Files.writeString(tailrace.folder().resolve("pattern"), "*.größe");
        tailrace.environment("LC_ALL", "C");

        assertThat(ids(read(database.server().binlogFile(name) + " --include \"$(cat pattern)\"")))
                .containsExactly(1);
    }

    @OnServers(ServerKind.MARIADB)
    void theProgressBarIsDrawnOnlyOnATerminalThatDoesNotShowTheEvents(Database database) {
        String read =
                "script -qec 'tailrace read " + twoFilesOfThreeRows(database).get(0) + "%s' /dev/null";

        assertThat(Shell.start(tailrace, read.formatted(" > events"))
                        .awaitSuccess()
                        .stdout())
                .contains("% of 0 MB")
                .endsWith("\r\033[K");
        assertThat(Shell.start(tailrace, read.formatted("")).awaitSuccess().stdout())
                .contains("INSERT")
                .doesNotContain("% of");
    }

    @Test
    void followingGoesOnThroughAGrowingFileAndTheNext() {
        try (Server server = Servers.startLocally(ServerKind.MARIADB, Scratch.folder("followed"));
                Database database = server.newDatabase()) {
            Path current = rotate(database);
            Numbers numbers = new Numbers(database);
            Run run = tailrace.start("read", "--follow", current.toString());
            numbers.insert(1);
            run.awaitRows(1);
            numbers.insert(1);
            rotate(database);
            numbers.insert(1);

            assertThat(ids(run.awaitRows(3))).isEqualTo(numbers.stored());
            assertThat(run.terminate()).isZero();
        }
    }

    /** Row {@code n} commits at {@code n} seconds past 2001-09-09T01:46:40Z. */
    static List<Path> twoFilesOfThreeRows(Database database) {
        List<String> names = new ArrayList<>();
        names.add(rotate(database).getFileName().toString());
        Numbers numbers = new Numbers(database);
        for (int row = 1; row <= 6; row++) {
            database.execute("SET timestamp = " + (1_000_000_000 + row));
            numbers.insert(1);
            if (row % 3 == 0) {
                names.add(rotate(database).getFileName().toString());
            }
        }
        return names.subList(0, 2).stream().map(database.server()::binlogFile).toList();
    }

    /** Returns the new file. */
    private static Path rotate(Database database) {
        database.execute("FLUSH BINARY LOGS");
        List<String> names = database.column("SHOW BINARY LOGS");
        return database.server().binlogFile(names.get(names.size() - 1));
    }

    private Run read(String arguments) {
        return Shell.start(tailrace, "tailrace read " + arguments).awaitSuccess();
    }
}
