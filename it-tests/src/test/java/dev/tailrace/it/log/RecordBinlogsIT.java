package dev.tailrace.it.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Makes the recordings that binlog-source-tests reads, and that the README beside them describes. */
@EnabledIfSystemProperty(named = "record", matches = "true")
class RecordBinlogsIT {
    private static final Path FOLDER = Programs.inProject("binlog-source-tests/src/test/resources/recorded");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int LONGEST_VALUE = 40;

    private final Map<String, ObjectNode> tables = new HashMap<>();

    @OnEachVersion
    void recordsTheScript(ServerKind kind) throws IOException {
        // One recording is of a server without GTIDs. With them, this one would also refuse CREATE ... SELECT.
        String[] options = kind == ServerKind.MYSQL_5_7
                ? new String[] {"--server-id=1", "--gtid-mode=OFF", "--enforce-gtid-consistency=OFF"}
                : new String[] {"--server-id=1"};
        try (Server server = Servers.start(kind, options);
                Sql observer = server.connect()) {
            List<String> lines = new ArrayList<>();
            String[] steps = Files.readString(FOLDER.resolve("script.sql")).split("\n-- step ");
            for (String step : List.of(steps).subList(1, steps.length)) {
                server.execute(step.replaceFirst(".*", "")
                        .replaceAll("(?m)^--.*", "")
                        .strip()
                        .split(";\\s*"));
                lines.add(stateAfter(step.lines().findFirst().orElseThrow(), server, observer)
                        .toString());
            }
            List<Path> files = server.binlogFiles();
            server.execute("FLUSH BINARY LOGS");

            Path folder = Files.createDirectories(FOLDER.resolve(kind.toString()));
            Files.write(folder.resolve("steps.jsonl"), lines);
            for (Path file : files) {
                Path closed = server.binlogFile(file.getFileName().toString());
                assertThat(Programs.text(closed)).doesNotContain(observer.value("SELECT @@datadir"));
                Files.copy(closed, folder.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    /** Only the tables that the step has changed are listed. */
    private ObjectNode stateAfter(String step, Server server, Sql sql) {
        List<Map<String, String>> files = sql.rows("SHOW BINARY LOGS");
        Map<String, String> last = files.get(files.size() - 1);
        ObjectNode state = JSON.createObjectNode()
                .put("name", step)
                .put("file", last.get("Log_name"))
                .put("offset", Long.parseLong(last.get("File_size")))
                .put("gtids", server.executedGtids().replace("\n", ""));
        ObjectNode changed = state.putObject("tables");
        for (String name : sql.column("SHOW TABLES FROM shop")) {
            ObjectNode table = describe(name, sql);
            if (!table.equals(tables.put(name, table))) {
                changed.set(name, table);
            }
        }
        return state;
    }

    private static ObjectNode describe(String name, Sql sql) {
        ObjectNode table = JSON.createObjectNode()
                .put("create", sql.rows("SHOW CREATE TABLE shop." + name).get(0).get("Create Table"))
                .put(
                        "altered",
                        Long.parseLong(sql.value("SELECT FLOOR(UNIX_TIMESTAMP(CREATE_TIME))"
                                + " FROM information_schema.TABLES"
                                + " WHERE TABLE_SCHEMA = 'shop' AND TABLE_NAME = '" + name + "'")));
        ArrayNode rows = table.putArray("rows");
        for (Map<String, String> row : sql.rows("SELECT * FROM shop." + name)) {
            row.replaceAll((column, value) -> value != null && value.length() > LONGEST_VALUE ? "long text" : value);
            rows.add(JSON.valueToTree(row));
        }
        return table;
    }
}
