package dev.tailrace.it.engine;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.KafkaReader;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Tarantool;
import dev.tailrace.it.status.StatusPort;
import dev.tailrace.it.support.Unchecked;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** Two servers with the same table and the same keys, followed by one process. */
class SourcesIT {
    @AutoClose
    static final Server US = Servers.start(MARIADB);

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(MARIADB)
    void aSourceThatIsDownHoldsBackNoOtherAndEachHasItsOwnPositionMetricsAndCommands(Database eu) {
        createTable(eu);
        StatusPort status = new StatusPort();
        try (TcpProxy link = new TcpProxy(Ports.free())) {
            configure(
                    eu,
                    "sources.us { port = " + link.port() + ", reconnect.max-delay = 100 ms }",
                    "sinks.out { type = stdout, start = snapshot }",
                    "sinks.mx { type = stdout, start = snapshot, format = maxwell, sources = [us] }",
                    status.setting());
            Run run = tailrace.follow().awaitLog("event=reconnecting sink=out@us");
            run.awaitRows(1);
            insert(eu, 2);
            assertThat(summary(run.awaitRows(2))).containsExactly("eu 1 eu", "eu 2 eu");
            assertThat(status.get("/ready").body()).isEqualTo("not connected: mx@us, out@us\n");

            link.pointAt(US.port());
            assertThat(summary(run.awaitRows(4))).containsSequence("us 1 us", "us 2 us");
            run.await(
                    "Maxwell's rows",
                    () -> run.events().stream()
                            .anyMatch(event -> event.at("/data/id").asInt() == 2
                                    && event.path("source").asText().equals("us")));
            run.await(
                    "each source's metrics",
                    () -> status.get("/metrics")
                                    .body()
                                    .lines()
                                    .filter(line -> line.matches(
                                            "tailrace_sink_rows_total\\{sink=\"out\",source=\"(eu|us)\"} 2.0"))
                                    .count()
                            == 2);
            assertThat(status.get("/status.json").body()).contains("\"name\":\"out@eu\"", "\"source\":\"us\"");
            assertThat(run.terminate()).isZero();

            assertThat(command(0, "check").stdout()).contains("Sink out@eu", "Sink out@us", "Sink mx@us");
            assertThat(command(2, "snapshot", "out").stderr()).contains("Name one of out@eu, out@us");
            command(0, "snapshot", "out@eu");
            insert(eu, 3);
            assertThat(command(0, "checkpoint", "skip", "out@us", US.executedGtids())
                            .stdout())
                    .startsWith("sink=out@us ")
                    .contains("skip=")
                    .doesNotContain("out@eu");
            assertThat(summary(tailrace.catchUp().rows())).containsOnly("eu 1 eu", "eu 2 eu", "eu 3 eu");
            assertThat(command(0, "checkpoint", "show", "out").stdout())
                    .containsPattern("sink=out@eu .* gtid=" + eu.server().executedGtids())
                    .containsPattern("sink=out@us .* gtid=" + US.executedGtids());
        }
    }

    @OnServers(MARIADB)
    void aMoveFromTheSingleSourceStopsUntilItsPositionsAreClaimedAndThenKeepsEachSourceApart(Database eu) {
        createTable(eu);
        String db = eu.name();
        KafkaBroker broker = KafkaBroker.shared();
        try (Tarantool tarantool = new Tarantool();
                KafkaReader topics = broker.reader("two-" + db + "\\..*\\.t")) {
            tarantool.createSpace("old_t");
            tarantool.createSpace("eu_t");
            tarantool.createSpace("us_t");
            String sinks = """
                    sink-defaults.start = snapshot
                    sinks.out { type = stdout }
                    sinks.topics { type = kafka, bootstrap-servers = "%s", server-name = two-%s, format = debezium }
                    sinks.spaces { %s, position-key = k
                      mappings = [{ database = %2$s, table = t, space = "{source}_t", columns = [id, origin] }] }
                    """.formatted(broker.address(), db, tarantool.sinkKeys());
            tailrace.configure(eu.server(), include(eu), sinks.replace("{source}", "old"))
                    .catchUp();
            insert(eu, 2);

            configure(eu, sinks, "sink-defaults.sources = [eu]");
            Run refused = tailrace.startCatchingUp();
            assertThat(refused.awaitExit()).isEqualTo(2);
            assertThat(refused.stdout()).isEmpty();
            assertThat(refused.stderr().lines().filter(line -> line.contains("add 'was-source = true' to sources.eu")))
                    .hasSize(3);

            configure(
                    eu,
                    "sources.us { was-source = true, catch-up-timeout = 10 ms }",
                    "sinks.out { type = stdout, sources = [us] }");
            Run mistaken = tailrace.startCatchingUp();
            assertThat(mistaken.awaitExit()).as(mistaken::toString).isEqualTo(1);
            assertThat(mistaken.stdout()).isEmpty();
            assertThat(mistaken.stderr()).contains("event=sink_failed sink=out@us", " lacks");

            configure(eu, sinks, "sources.eu.was-source = true");
            Run claimed = tailrace.startCatchingUp();
            assertThat(claimed.awaitExit()).isEqualTo(2);
            assertThat(summary(claimed.rows())).containsExactlyInAnyOrder("eu 2 eu", "us 1 us", "us 2 us");
            assertThat(claimed.stderr())
                    .containsOnlyOnce("event=sink_failed")
                    .contains("does not hold for targets that are named with {source}");

            command(0, "checkpoint", "set", "spaces@eu", "--snapshot");
            assertThat(tailrace.catchUp().rows()).isEmpty();
            assertThat(tarantool.tuples("eu_t")).containsExactly("[1,\"eu\"]", "[2,\"eu\"]");
            assertThat(tarantool.tuples("us_t")).containsExactly("[1,\"us\"]", "[2,\"us\"]");
            assertThat(topics.await(4))
                    .extracting(record -> {
                        JsonNode value = Unchecked.get(() -> Run.JSON.readTree(record.value()));
                        return (record.topic() + " " + value.at("/source/name").asText() + " " + value.get("after"))
                                .replace(db, "DB")
                                .replace("\"", "");
                    })
                    .containsExactlyInAnyOrder(
                            "two-DB.DB.t two-DB {id:1,origin:eu}",
                            "two-DB.DB.t two-DB {id:2,origin:eu}",
                            "two-DB.us.DB.t two-DB.us {id:1,origin:us}",
                            "two-DB.us.DB.t two-DB.us {id:2,origin:us}");
        }
    }

    private void configure(Database eu, String... hocon) {
        tailrace.configure("sources { eu { %s }, us { %s } }\n%s\n%s"
                .formatted(
                        Tailrace.sourceKeys(eu.server()),
                        Tailrace.sourceKeys(US),
                        include(eu),
                        String.join("\n", hocon)));
    }

    private Run command(int exitStatus, String... words) {
        List<String> arguments = new ArrayList<>(List.of(words));
        arguments.addAll(List.of("-c", tailrace.configFile().toString()));
        Run run = tailrace.start(arguments.toArray(String[]::new));
        assertThat(run.awaitExit()).as(run::toString).isEqualTo(exitStatus);
        return run;
    }

    private static String include(Database database) {
        return "sink-defaults.include = \"" + database.name() + ".*\"";
    }

    private static void createTable(Database eu) {
        String create = "CREATE TABLE " + eu.name() + ".t (id INT PRIMARY KEY, origin CHAR(2))";
        eu.execute(create);
        US.execute("CREATE DATABASE " + eu.name(), create);
        insert(eu, 1);
    }

    private static void insert(Database eu, int id) {
        String insert = "INSERT INTO " + eu.name() + ".t VALUES (" + id + ", '%s')";
        eu.execute(insert.formatted("eu"));
        US.execute(insert.formatted("us"));
    }

    private static List<String> summary(List<JsonNode> rows) {
        return rows.stream()
                .map(row -> row.get("source").asText() + " " + row.at("/after/id") + " "
                        + row.at("/after/origin").asText())
                .toList();
    }
}
