package dev.tailrace.it.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** All of the HTTP sink's features in one run, against a receiver that keeps a copy of a table. */
class WebhookIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    private final Map<Integer, String> copy = new TreeMap<>();
    private final List<String> postponed = new ArrayList<>();
    private final List<String> accepted = new ArrayList<>();
    private final List<Integer> counts = new ArrayList<>();
    private HttpServer receiver;
    private int requests;

    @BeforeEach
    void listen() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(Ports.HOST, 0), 0);
        receiver.createContext("/", this::receive);
        receiver.start();
    }

    @AfterEach
    void stop() {
        receiver.stop(0);
    }

    @OnServers(ServerKind.MARIADB)
    void aParallelSinkKeepsACopyExactThroughPausesSplitsAndRefusals(Database database) throws IOException {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, name TEXT)");
        tailrace.configure(database.server(), """
                        sinks.hook {
                          type = http, url = "http://me:hunter2@%s:%d/hunter2?key=hunter2", include = "%s.*"
                          format = debezium, truncates = true, transaction-metadata = true
                          body = array, gzip = true, parallel-requests = 4
                          signing-secret = "whsec_hunter2hunter2hunter2hunter2hunt", dead-letter = refused.jsonl
                        }
                        """.formatted(
                                Ports.HOST, receiver.getAddress().getPort(), database.name()))
                .catchUp();
        database.execute("""
                INSERT INTO t SELECT seq, 'old' FROM seq_1_to_300;
                TRUNCATE t;
                INSERT INTO t SELECT seq, IF(seq = 77, 'poison', seq) FROM seq_1_to_200;
                UPDATE t SET id = id + 1000 WHERE id % 10 = 0;
                UPDATE t SET name = 'renamed' WHERE id % 4 = 0;
                INSERT INTO t SELECT seq, 'again' FROM seq_10_to_200_step_10;
                DELETE FROM t WHERE id % 3 = 0""");

        Run run = tailrace.catchUp();

        synchronized (this) {
            assertThat(copy.entrySet())
                    .map(Object::toString)
                    .isEqualTo(database.column("SELECT CONCAT(id, '=', name) FROM t WHERE id <> 77 ORDER BY id"));
            assertThat(counts).containsExactly(0, 300, 0, 200, 0, 40, 0, 50, 0, 20, 0, 73);
            assertThat(accepted).doesNotHaveDuplicates().containsAll(postponed);
        }
        assertThat(Files.readAllLines(tailrace.folder().resolve("refused.jsonl")))
                .singleElement()
                .asString()
                .contains("answered 422", "\"after\":{\"id\":77,\"name\":\"poison\"}");
        assertThat(run.stderr())
                .contains("event=body_size_lowered", "event=dead_letter", "delay_ms=1000")
                .doesNotContain("hunter2", "poison");
    }

    private synchronized void receive(HttpExchange exchange) throws IOException {
        String body = new String(new GZIPInputStream(exchange.getRequestBody()).readAllBytes(), UTF_8);
        String id = exchange.getRequestHeaders().getFirst("webhook-id");
        int status = 204;
        if (body.length() > 20_000) {
            status = 413;
        } else if (body.contains("poison")) {
            status = 422;
        } else if (++requests % 20 == 5) {
            status = requests == 5 ? 429 : 500;
            exchange.getResponseHeaders().add("Retry-After", requests == 5 ? "1" : "0");
            postponed.add(id);
        } else {
            accepted.add(id);
            JSON.readTree(body).forEach(this::apply);
        }
        exchange.sendResponseHeaders(status, -1);
        exchange.close();
    }

    private void apply(JsonNode event) {
        switch (event.path("op").asText()) {
            case "c", "u" ->
                copy.put(event.at("/after/id").asInt(), event.at("/after/name").asText());
            case "d" -> copy.remove(event.at("/before/id").asInt());
            case "t" -> copy.clear();
            default -> counts.add(event.path("event_count").asInt());
        }
    }
}
