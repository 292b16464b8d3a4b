package dev.tailrace.it.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

class AwkwardValuesIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachVersion
    void valuesThatOtherReadersChangeEqualTheServersSelect(Database database) {
        Ledger ledger = new Ledger(database);
        tailrace.configure(database).catchUp();

        ledger.withEachMetadata(prefix -> AwkwardValues.write(ledger, database, prefix));

        ledger.assertMatches(tailrace.catchUp().rows());
        ledger.assertSnapshotMatches(tailrace);
    }

    @OnEachFlavour
    void aPartialImageTellsNullFromAbsent(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, a INT, b BLOB)", "INSERT INTO t VALUES (1, 1, 'x')");
        tailrace.configure(database).catchUp();

        database.execute(
                "SET binlog_row_image = MINIMAL",
                "UPDATE t SET a = NULL",
                "SET binlog_row_image = NOBLOB",
                "UPDATE t SET a = 2");

        assertThat(images(tailrace.catchUp()))
                .containsExactly("{'id':1} {'a':null}", "{'id':1,'a':null} {'id':1,'a':2}");
    }

    @OnEachFlavour
    void anInsertOfNothingButDefaultsIsStillAnEvent(Database database) {
        database.execute("CREATE TABLE t (a INT DEFAULT 7)");
        tailrace.configure(database).catchUp();

        database.execute("SET binlog_row_image = MINIMAL", "INSERT INTO t VALUES ()");

        assertThat(tailrace.catchUp().rows())
                .singleElement()
                .extracting(row -> row.get("type").asText())
                .isEqualTo("INSERT");
    }

    @OnServers(ServerKind.MYSQL_8_4)
    void aGeneratedKeyIsShownAndAnIndexColumnIsNot(Database database) {
        tailrace.configure(database).catchUp();

        database.execute(
                "SET sql_generate_invisible_primary_key = ON",
                "CREATE TABLE t (a INT, KEY ((a + 1)))",
                "INSERT INTO t VALUES (5)");

        assertThat(images(tailrace.catchUp())).containsExactly("null {'my_row_id':1,'a':5}");
    }

    @OnServers(ServerKind.MYSQL_8_4)
    void jsonEditsWithoutTheirDocumentStopAStreamButAreShownFromAFile(Database database) {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, j JSON)",
                "INSERT INTO t VALUES (1, JSON_OBJECT('a', 1, 'pad', REPEAT('x', 99)))");
        tailrace.configure(database).catchUp();

        Path file = database.server()
                .fileOf(() -> database.execute(
                        "SET binlog_row_image = MINIMAL, binlog_row_value_options = PARTIAL_JSON",
                        "UPDATE t SET j = JSON_SET(j, '$.a', 2)"));

        Run run = tailrace.startCatchingUp();
        assertThat(run.awaitExit()).isEqualTo(1);
        assertThat(run.stdout()).isEmpty();
        assertThat(run.stderr()).contains(database.name() + ".t", "JSON column j", "binlog_row_image");
        assertThat(images(read(file)))
                .singleElement()
                .asString()
                .endsWith(":{'edits':[{'op':'replace','path':'$.a','value':2}]}}");
    }

    @OnServers(ServerKind.MARIADB)
    void periodColumnsOfAnyNameAreRecognisedUnderFullMetadata(Database database) {
        tailrace.configure(database).catchUp();

        new Ledger(database)
                .withFullMetadata(() -> database.execute(
                        "CREATE TABLE t (since TIMESTAMP(6) AS ROW START, until TIMESTAMP(6) AS ROW END, a INT,"
                                + " PERIOD FOR SYSTEM_TIME (since, until)) WITH SYSTEM VERSIONING PARTITION BY SYSTEM_TIME",
                        "INSERT INTO t (a) VALUES (1)",
                        "UPDATE t SET a = 2",
                        "DELETE FROM t"));

        assertThat(images(tailrace.catchUp())).containsExactly("null {'a':1}", "{'a':1} {'a':2}", "{'a':2} null");
    }

    @OnServers(ServerKind.MYSQL_8_4)
    void embeddedJsonKeepsTheServersSpelling(Database database) {
        database.execute("CREATE TABLE t (j JSON)");
        tailrace.configure(database, "sinks.out.embed-json = true").catchUp();

        database.execute("INSERT INTO t VALUES (JSON_ARRAY(0.50, CAST(REPEAT('x', 58) AS BINARY)))");

        assertThat(images(tailrace.catchUp()))
                .singleElement()
                .asString()
                .matches("null \\{'j':\\[0.50,'base64:type\\d+:(eHh4){19}\\\\neA==']}");
    }

    @OnServers(ServerKind.MARIADB)
    void aGeometryThatWasNeverSetIsEmpty(Database database) {
        database.execute("CREATE TABLE t (a INT, g GEOMETRY NOT NULL)");
        tailrace.configure(database).catchUp();

        database.execute("INSERT IGNORE INTO t (a) VALUES (1)");

        assertThat(images(tailrace.catchUp())).containsExactly("null {'a':1,'g':{'srid':0,'wkb':''}}");
    }

    @OnEachFlavour
    void aFileWithoutDefinitionsShowsWhatIsAmbiguous(Database database) {
        database.execute(
                "CREATE TABLE t (a TINYINT UNSIGNED, b INT, c VARCHAR(9), d VARCHAR(9), e VARCHAR(9) CHARSET latin1, f ENUM('x', 'y'))");

        Run run = read(database.server()
                .fileOf(() -> database.execute("INSERT INTO t VALUES (255, 7, 'plain', 'é', 'é', 'y')")));

        // By default MySQL logs signs and character sets, and MariaDB nothing.
        assertThat(images(run))
                .containsExactly(
                        database.server().kind().isMariaDb()
                                ? "null {'@1':{'signed':-1,'unsigned':255},'@2':7,'@3':'plain','@4':{'bytes':'w6k=','utf8':'é'},'@5':{'bytes':'6Q=='},'@6':2}"
                                : "null {'@1':255,'@2':7,'@3':'plain','@4':'é','@5':'é','@6':2}");
        assertThat(run.rows().get(0).get("untyped").asBoolean()).isTrue();
    }

    private Run read(Path file) {
        return tailrace.start("read", file.toString()).awaitSuccess();
    }

    private static List<String> images(Run run) {
        return run.rows().stream()
                .map(row -> (row.get("before") + " " + row.get("after")).replace('"', '\''))
                .toList();
    }
}
