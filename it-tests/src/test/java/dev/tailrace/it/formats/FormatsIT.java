package dev.tailrace.it.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** The maxwell format, and what the debezium format does where Debezium is no guide. */
class FormatsIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void maxwellsRowsCarryTheirTransactionAndWhatChanged(Database database) {
        database.execute(
                "CREATE TABLE a (id INT PRIMARY KEY, n DECIMAL(5, 2), s VARCHAR(9))",
                "CREATE TABLE b (id INT PRIMARY KEY)",
                "INSERT INTO a VALUES (1, -0.5, '')");
        tailrace.configure(database, "sinks.out { format = maxwell, start = snapshot, snapshot-threads = 1 }");
        List<String> lines = new ArrayList<>(tailrace.catchUp().lines());
        database.execute(
                "BEGIN; INSERT INTO b VALUES (1), (2); UPDATE a SET s = NULL; UPDATE a SET id = 2, s = 'x'; COMMIT",
                "SET binlog_row_image = MINIMAL; UPDATE a SET n = 1; UPDATE a SET id = 3; DELETE FROM a",
                "ALTER TABLE b ADD n INT",
                "TRUNCATE b");

        Run run = tailrace.catchUp();

        lines.addAll(run.lines());
        assertThat(anonymous(lines, database)).isEqualTo("""
                {"database":"db","table":"a","type":"bootstrap-start","ts":0,"data":{}}
                {"database":"db","table":"a","type":"bootstrap-insert","ts":0,"data":{"id":1,"n":-0.50,"s":""}}
                {"database":"db","table":"a","type":"bootstrap-complete","ts":0,"data":{}}
                {"database":"db","table":"b","type":"bootstrap-start","ts":0,"data":{}}
                {"database":"db","table":"b","type":"bootstrap-complete","ts":0,"data":{}}
                {"database":"db","table":"b","type":"insert","ts":0,"xid":0,"xoffset":0,"data":{"id":1}}
                {"database":"db","table":"b","type":"insert","ts":0,"xid":0,"xoffset":1,"data":{"id":2}}
                {"database":"db","table":"a","type":"update","ts":0,"xid":0,"xoffset":2,\
                "data":{"id":1,"n":-0.50,"s":null},"old":{"s":""}}
                {"database":"db","table":"a","type":"update","ts":0,"xid":0,"commit":true,\
                "data":{"id":2,"n":-0.50,"s":"x"},"old":{"id":1,"s":null}}
                {"database":"db","table":"a","type":"update","ts":0,"xid":0,"commit":true,"data":{"id":2,"n":1.00}}
                {"database":"db","table":"a","type":"update","ts":0,"xid":0,"commit":true,"data":{"id":3},"old":{"id":2}}
                {"database":"db","table":"a","type":"delete","ts":0,"xid":0,"commit":true,"data":{"id":3}}
                {"type":"table-truncate","database":"db","table":"b","ts":0,"sql":"TRUNCATE b"}
                """);
        List<String> files = database.column("SHOW BINARY LOGS");
        assertThat(database.rows("SHOW BINLOG EVENTS IN '" + files.get(files.size() - 1) + "'"))
                .extracting(event -> event.get("Info"))
                .contains("COMMIT /* xid=" + run.events().get(0).get("xid") + " */");
    }

    @OnServers(ServerKind.MARIADB)
    void aCopysStartAndDdlCarryTheWholeDefinition(Database database) {
        database.execute("""
                CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, up INT, twice INT AS (up * 2) STORED,
                    code CHAR(3) CHARSET latin1 COLLATE latin1_bin DEFAULT 'EUR', UNIQUE KEY short (code(2)),
                    CONSTRAINT tree FOREIGN KEY (up) REFERENCES t (id) ON DELETE CASCADE)""");
        List<JsonNode> copy = tailrace.configure(database, "sinks.out.start = snapshot")
                .catchUp()
                .events();
        database.execute("ALTER TABLE t ADD INDEX (twice)", "ALTER TABLE t ADD n INT DEFAULT 7");
        List<JsonNode> ddl = tailrace.catchUp().events();

        assertThat(copy)
                .extracting(event -> event.get("type").asText())
                .containsExactly("SNAPSHOT_START", "SNAPSHOT_END");
        assertThat(copy.get(0).get("definition").toString().replace(database.name(), "db"))
                .isEqualTo("""
                {"columns":[{"name":"id","type":"INT","nullable":false,"autoIncrement":true},\
                {"name":"up","type":"INT","nullable":true,"default":null},\
                {"name":"twice","type":"INT","nullable":true,"generated":"STORED","expression":"`up` * 2"},\
                {"name":"code","type":"CHAR","length":3,"charset":"latin1","nullable":true,\
                "collation":"latin1_bin","default":"EUR"}],"primaryKey":["id"],\
                "uniqueKeys":[{"columns":["id"],"name":"PRIMARY"},{"columns":["code"],"name":"short","prefixes":[2]}],\
                "foreignKeys":[{"columns":["up"],"name":"tree","parent":{"database":"db","table":"t","columns":["id"]},\
                "onDelete":"CASCADE","onUpdate":"RESTRICT"}]}""");
        assertThat(ddl.get(0).get("definition")).isEqualTo(copy.get(0).get("definition"));
        assertThat(ddl)
                .extracting(event -> event.get("changesRows").asBoolean())
                .containsExactly(false, true);
    }

    @OnServers(ServerKind.MARIADB)
    void debeziumMarksTheFirstAndLastRowOfEachCopy(Database database) {
        database.execute(
                "CREATE TABLE a (id INT PRIMARY KEY) SELECT seq id FROM seq_1_to_3",
                "CREATE TABLE keyless SELECT * FROM a");
        tailrace.configure(database, "sinks.out { format = debezium, start = snapshot, snapshot-threads = 1 }");

        assertThat(tailrace.catchUp().events())
                .extracting(event -> event.at("/source/snapshot").asText())
                .containsExactly(
                        "first_in_data_collection",
                        "true",
                        "last_in_data_collection",
                        "first_in_data_collection",
                        "true",
                        "last");
    }

    @OnServers(ServerKind.MARIADB)
    void maxwellsValuesAreTheServersOwn(Database database) {
        tailrace.configure(database, "sinks.out.format = maxwell").catchUp();
        database.execute("""
                SET sql_mode = '', time_zone = '+05:45';
                CREATE TABLE t (big BIGINT UNSIGNED, bits BIT(40), wide DECIMAL(30, 9), part DATE, span TIME(2),
                    stamp TIMESTAMP(3) NULL, zero TIMESTAMP NULL, year YEAR, code BINARY(4), tags SET('x', 'y'),
                    place POINT, shapes GEOMETRY);
                INSERT INTO t VALUES (~0, 1 << 39, -123456789012.000000007, '2019-04-00', '-100:00:00.07',
                    '2024-03-10 02:30:00.12', 0, 0, x'FF', 'y,x', ST_GeomFromText('POINT(0.30000000000000004 -2)', 4326),
                    ST_GeomFromText('GEOMETRYCOLLECTION(MULTIPOINT(1 2,3 4),MULTIPOLYGON(((0 0,4 0,4 4,0 0))))'))""");

        assertThat(anonymous(tailrace.catchUp().lines(), database)).isEqualTo("""
                {"database":"db","table":"t","type":"insert","ts":0,"xid":0,"commit":true,"data":{\
                "big":18446744073709551615,"bits":549755813888,"wide":-123456789012.000000007,"part":"2019-04-00",\
                "span":"-100:00:00.07","stamp":"2024-03-09 20:45:00.120","zero":"0000-00-00 00:00:00","year":0,\
                "code":"/wAAAA==","tags":["x","y"],"place":"POINT (0.30000000000000004 -2)","shapes":\
                "GEOMETRYCOLLECTION (MULTIPOINT ((1 2), (3 4)), MULTIPOLYGON (((0 0, 4 0, 4 4, 0 0))))"},\
                "srids":{"place":4326}}
                """);
    }

    @OnServers(ServerKind.MARIADB)
    void aValueThatTheSchemaCannotHoldStopsTheSinkUntilItsRemedyIsTaken(Database database) {
        String sink = "sinks.out { format = debezium, schema-block = true, ddl = false }";
        tailrace.configure(database, sink).catchUp();
        database.execute(
                "CREATE TABLE t (big BIGINT UNSIGNED, day DATE)",
                "SET sql_mode = ALLOW_INVALID_DATES; INSERT INTO t VALUES (~0, '2021-02-31')");

        assertStops("column big", "unsigned-bigint = precise");
        tailrace.configure(database, sink, "sinks.out.unsigned-bigint = precise");
        assertStops("column day", "dates = string");
        tailrace.configure(database, sink, "sinks.out { unsigned-bigint = precise, dates = string }");
        JsonNode message = tailrace.catchUp().events().get(0);

        assertThat(message.at("/payload/after")).hasToString("{\"big\":\"AP//////////\",\"day\":\"2021-02-31\"}");
        assertThat(message.at("/schema/fields/1/fields").findValuesAsText("type"))
                .containsExactly("bytes", "string");
        database.execute("SET binlog_row_image = MINIMAL; UPDATE t SET big = 1");
        database.execute("ALTER TABLE t ADD PRIMARY KEY (big); DELETE FROM t");
        assertStops("lacks the column day", "binlog_row_image = FULL");
    }

    @OnServers(ServerKind.MARIADB)
    void readSpellsAFileInEitherFormatAndLosesNoStatement(Database database) {
        String file = database.server()
                .fileOf(() -> database.execute(
                        "CREATE TABLE t (id INT PRIMARY KEY, n DECIMAL(5, 2), s TEXT) CHARSET utf8mb4",
                        "INSERT INTO t VALUES (1, 1.5, 'a')",
                        "SET binlog_row_image = MINIMAL; UPDATE t SET n = 2; UPDATE t SET id = 2",
                        "TRUNCATE t",
                        "SET binlog_format = STATEMENT; INSERT INTO t (id) VALUES (7)"))
                .toString();

        Run debezium = tailrace.start(
                "read", file, "--format=debezium", "--format-option=decimals=string", "--format-option=ddl=false");
        Run maxwell = tailrace.start("read", file, "--format=maxwell", "--format-option=ddl=true");

        assertThat(debezium.awaitSuccess().events())
                .extracting(line -> line.has("ddl")
                        ? line.get("ddl").asText()
                        : line.get("op").asText() + " " + line.get("before") + " " + line.get("after"))
                .containsExactly(
                        "c null {\"id\":1,\"n\":\"1.50\",\"s\":\"a\"}",
                        "u {\"id\":1} {\"id\":1,\"n\":\"2.00\"}",
                        "d {\"id\":1} null",
                        "c null {\"id\":2}",
                        "t null null",
                        "INSERT INTO t (id) VALUES (7)");
        assertThat(maxwell.awaitSuccess().events())
                .extracting(line -> line.get("type").asText())
                .containsExactly("table-create", "insert", "update", "update", "table-truncate", "statement");
    }

    private void assertStops(String... words) {
        Run run = tailrace.startCatchingUp();
        assertThat(run.awaitExit()).isEqualTo(1);
        assertThat(run.stderr()).contains(words);
    }

    private static String anonymous(List<String> lines, Database database) {
        return (String.join("\n", lines) + "\n")
                .replace(database.name(), "db")
                .replaceAll("\"(ts|xid)\":\\d+", "\"$1\":0");
    }
}
