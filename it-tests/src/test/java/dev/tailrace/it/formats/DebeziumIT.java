package dev.tailrace.it.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.DebeziumJvm;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;

/** Holds the debezium format to Debezium itself, which follows the same changes with its default settings. */
@Timeout(600)
class DebeziumIT {
    /** Each is in the documentation. Nothing else may differ. */
    private static final List<String> DOCUMENTED = List.of(
            // When and where each of the two read it.
            ".* /value/payload/ts_[mun]s: \\d+ \\| \\d+",
            ".* /value/payload/source/(version|pos|row): [^|]+ \\| [^n].*",
            "r /value/payload/source/ts_[mun]s: \\d+ \\| \\d+",
            // Tables are copied in another order, and we do not mark the very first row.
            "r /value/payload/source/snapshot: \"(first|last)\\w*\" \\| \"(first_in_data_collection|last\\w*)\"",
            // Debezium's snapshot drops the zeros that its stream keeps.
            "r /value/payload/after/c\\d+_timestamp: \"([^Z]*)Z\" \\| \"\\1\\.?0+Z\"",
            // Of DDL, we keep the text as logged, and less of the definition.
            "- /value/payload/ddl: \"DROP TABLE .*",
            "- .*/(defaultCharsetName|autoIncremented|generated): .* \\| null",
            "- .*/c\\d+_polygon/type(Name|Expression): \"POLYGON\" \\| \"GEOMETRY\"",
            "- .*/primaryKeyColumnNames: \\[\"u\"] \\| \\[]");

    /** Its JSON is LONGTEXT to us, as it is to Debezium unless that saw the DDL. */
    private static final String ON_MARIADB =
            ".*/c\\d+_json/(name|version|charsetName|jdbcType|typeName|typeExpression): .*";

    /** Debezium takes the commit's time. */
    private static final String ON_MYSQL = ".* /value/payload/source/ts_[mun]s: \\d+ \\| \\d+";

    /** What Debezium makes of the row in {@code awkward}, and what we do. */
    private static final List<String> CORRECTED = List.of(
            "/big: -1 | 18446744073709551615",
            "/zero: 0 | \"0000-00-00\"",
            "/part: null | \"2019-04-00\"",
            "/zero_time: null | \"0000-00-00 00:00:00\"",
            "/stamp: null | \"0000-00-00T00:00:00Z\"",
            "/early: 27102 | -703383",
            "/year: 1900 | 0",
            "/text: \"€\uFFFD\uFFFD\" | \"€\u0081\u009D\"",
            "/fallback: 7 | null");

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void everyRecordIsDebeziumsButForTheDocumentedDifferences(Database database) throws InterruptedException {
        EveryType types = new EveryType(database.server().kind());
        database.execute(
                "SET time_zone = '+00:00'",
                types.create("every"),
                "INSERT INTO every SET id = 1, " + types.assignments(1),
                "INSERT INTO every SET id = 2, " + types.assignments(2),
                "INSERT INTO every SET id = 3",
                """
                CREATE TABLE awkward (big BIGINT UNSIGNED, zero DATE NOT NULL, part DATE, zero_time DATETIME, stamp TIMESTAMP NULL,
                    early DATE, julian DATETIME, year YEAR, span TIME(2), negative TIME, text VARCHAR(3) CHARSET latin1, label ENUM('a,b', 'it''s'),
                    fallback INT DEFAULT 7, id INT PRIMARY KEY)""");
        tailrace.configure(database, "sinks.out { format = debezium, start = snapshot, server-name = peer }");
        List<JsonNode> lines = new ArrayList<>(tailrace.catchUp().events());
        OurRecords follower = new OurRecords(database, Map.of());
        follower.catchUp();

        List<JsonNode> all;
        try (Run debezium = startDebezium(database, "")) {
            change(database, types);
            follower.catchUp();
            debezium.await(
                    "the last statement", () -> debezium.lines().toString().contains("keyless`"));
            all = debezium.events();
        }
        lines.addAll(tailrace.catchUp().events());
        List<JsonNode> theirs = all.stream().filter(DebeziumIT::hasCounterpart).toList();
        List<JsonNode> ours = follower.of(event -> event.type() != ChangeType.TRUNCATE
                && !(event instanceof RowChange && event.table().equals("awkward")));

        assertThat(summaries(ours)).containsExactlyElementsOf(summaries(theirs));
        assertThat(differences(theirs, ours, database.server().kind())).isEmpty();
        assertThat(Differences.between(awkwardRow(payloads(all)), awkwardRow(lines)))
                .containsExactlyElementsOf(CORRECTED);
        lines.removeIf(line -> line.at("/source/table").asText().equals("awkward")
                || line.path("ddl").asText().startsWith("TRUNCATE"));
        assertThat(timeless(lines)).containsExactlyElementsOf(timeless(payloads(ours)));
    }

    private static void change(Database database, EveryType types) {
        database.execute(
                "INSERT INTO every SET id = 4, " + types.assignments(1),
                "UPDATE every SET " + types.assignments(2) + " WHERE id = 4",
                "UPDATE every SET id = 5 WHERE id = 3",
                "DELETE FROM every WHERE id = 2",
                "CREATE TABLE pair (a INT, b VARCHAR(5), n DECIMAL(5, 2) NOT NULL, PRIMARY KEY (b, a))",
                "CREATE TABLE keyless (n INT)",
                "CREATE TABLE uniq (u INT NOT NULL, UNIQUE (u))",
                "BEGIN; INSERT INTO pair VALUES (1, 'x', 1), (2, 'y', 2); INSERT INTO keyless VALUES (1); COMMIT",
                "INSERT INTO uniq VALUES (1)",
                "UPDATE keyless SET n = 2",
                "DELETE FROM keyless",
                "ALTER TABLE pair ADD e ENUM('a', 'b') AFTER a",
                "UPDATE pair SET e = 'b' WHERE a = 1",
                "TRUNCATE pair",
                types.create("later"),
                "INSERT INTO later SET id = 1, " + types.assignments(2),
                """
                SET sql_mode = '';
                INSERT INTO awkward VALUES (~0, 0, '2019-04-00', 0, 0, '0044-03-15', '1582-10-10', 0, '-00:00:00.07', '-100:00:01', x'80819D', 'a,b', NULL, 1)""",
                "DROP TABLE keyless");
    }

    /** We do not open with the definitions, nor write a tombstone that has no key. */
    private static boolean hasCounterpart(JsonNode record) {
        JsonNode value = record.at("/value/payload");
        if (value.has("ddl")) {
            return value.at("/source/snapshot").asText().equals("false");
        }
        return !(record.get("key").isNull() && record.get("value").isNull())
                && !record.get("topic").asText().endsWith(".awkward");
    }

    private static JsonNode awkwardRow(List<JsonNode> values) {
        return values.stream()
                .filter(value ->
                        value.has("op") && value.at("/source/table").asText().equals("awkward"))
                .findFirst()
                .orElseThrow()
                .get("after");
    }

    /** Returns once its snapshot is complete. */
    static Run startDebezium(Database database, String settings) {
        ProcessBuilder command = DebeziumJvm.command(
                database.server(),
                true,
                Scratch.folder("debezium"),
                DebeziumJvm.RECORDS,
                "schema.history.internal.store.only.captured.databases.ddl=true\ndatabase.include.list="
                        + database.name() + "\n" + settings);
        command.command().add(1, "-XX:TieredStopAtLevel=1");
        Run debezium = new Run(command);
        try {
            return debezium.await("the snapshot", () -> debezium.stdout().contains("\"snapshot\":\"last\""));
        } catch (RuntimeException | Error e) {
            debezium.close();
            throw e;
        }
    }

    private static List<JsonNode> payloads(List<JsonNode> records) {
        return records.stream()
                .filter(record -> record.hasNonNull("value"))
                .map(record -> record.at("/value/payload"))
                .toList();
    }

    /** Two runs take their snapshots at different moments, too. */
    private static List<JsonNode> timeless(List<JsonNode> values) {
        List<JsonNode> copies = new ArrayList<>();
        for (JsonNode value : values) {
            ObjectNode copy = ((ObjectNode) value.deepCopy()).remove(List.of("ts_ms", "ts_us", "ts_ns"));
            copies.add(operation(value).equals("r") ? copy.without("source") : copy);
        }
        return copies;
    }

    private static String operation(JsonNode value) {
        return value.path("op").asText("-");
    }

    static List<String> summaries(List<JsonNode> records) {
        return records.stream().map(DebeziumIT::summary).toList();
    }

    private static String summary(JsonNode record) {
        return record.get("topic").asText() + " " + operation(record.at("/value/payload"));
    }

    static List<String> differences(List<JsonNode> theirs, List<JsonNode> ours, ServerKind kind) {
        List<Pattern> documented = Stream.concat(
                        DOCUMENTED.stream(), Stream.of(kind.isMariaDb() ? ON_MARIADB : ON_MYSQL))
                .map(Pattern::compile)
                .toList();
        List<String> found = new ArrayList<>();
        for (int i = 0; i < theirs.size(); i++) {
            for (String difference : Differences.between(theirs.get(i), ours.get(i))) {
                String line = operation(theirs.get(i).at("/value/payload")) + " " + difference;
                if (documented.stream()
                        .noneMatch(pattern -> pattern.matcher(line).matches())) {
                    found.add(line);
                }
            }
        }
        return found;
    }
}
