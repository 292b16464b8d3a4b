package dev.tailrace.it.server;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Distributed Kafka Connect workers, each a process with the unpacked plugin archive, driven through their REST API. */
public final class ConnectCluster implements AutoCloseable {
    public static final Path ARCHIVE = Programs.inProject("kafka-connect/target/tailrace-kafka-connect.zip");

    private static final String SETTINGS = """
            bootstrap.servers=%1$s
            group.id=%2$s
            listeners=http://%3$s
            plugin.path=%4$s
            plugin.discovery=service_load
            exactly.once.source.support=%5$s
            key.converter=org.apache.kafka.connect.json.JsonConverter
            value.converter=org.apache.kafka.connect.json.JsonConverter
            config.storage.topic=%2$s-configs
            config.storage.replication.factor=1
            offset.storage.topic=%2$s-offsets
            offset.storage.replication.factor=1
            offset.storage.partitions=1
            status.storage.topic=%2$s-statuses
            status.storage.replication.factor=1
            status.storage.partitions=1
            session.timeout.ms=6000
            heartbeat.interval.ms=500
            scheduled.rebalance.max.delay.ms=0
            """;

    /** A folder with the jars of another release of Kafka, for the workers to run. */
    private static final @Nullable String OTHER_RELEASE = System.getProperty("connect.libs");

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int CONFLICT = 409;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path folder = Scratch.folder("connect");
    private final Map<String, ChildServer> workers = new LinkedHashMap<>();

    /** An answer of the REST API. */
    public record Answer(int status, JsonNode body) {}

    public ConnectCluster(KafkaBroker broker, int size, boolean exactlyOnce) {
        this(broker, size, exactlyOnce, KafkaJvm.LIGHT);
    }

    private ConnectCluster(KafkaBroker broker, int size, boolean exactlyOnce, List<String> jvmOptions) {
        Path plugins = folder.resolve("plugins");
        Programs.run("python3", "-m", "zipfile", "-e", ARCHIVE, plugins);
        addDebezium(plugins.resolve("debezium"));
        List<String> options = new ArrayList<>(jvmOptions);
        if (OTHER_RELEASE != null) {
            options.addAll(List.of("-cp", OTHER_RELEASE + "/*"));
        }
        for (int i = 0; i < size; i++) {
            String address = Ports.HOST + ":" + Ports.free();
            String settings = SETTINGS.formatted(
                    broker.address(), folder.getFileName(), address, plugins, exactlyOnce ? "enabled" : "disabled");
            Path file = folder.resolve(i + ".properties");
            Unchecked.run(() -> Files.writeString(file, settings));
            workers.put(
                    address,
                    KafkaJvm.launch(
                            options,
                            folder.resolve("log"),
                            "org.apache.kafka.connect.cli.ConnectDistributed",
                            file.toString()));
        }
        workers.keySet().forEach(worker -> Await.until(() -> "a worker to start:\n" + log(), () -> isHealthy(worker)));
    }

    /** One worker with the heap and the collector of Kafka's start script, and the optimising compiler. */
    public static ConnectCluster forBenchmarks(KafkaBroker broker) {
        return new ConnectCluster(
                broker, 1, false, List.of("-Xms256m", "-Xmx2g", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20"));
    }

    public Process process(String worker) {
        return requireNonNull(workers.get(worker)).process();
    }

    /** What all workers have logged. */
    public String log() {
        return Programs.text(folder.resolve("log"));
    }

    /** Asks a worker that is alive, and again for as long as the cluster is rebalancing. */
    public Answer send(String method, String path, @Nullable Object body) {
        AtomicReference<Answer> answer = new AtomicReference<>();
        Await.until(() -> "an end to " + answer, () -> {
            Answer latest = Unchecked.get(() -> ask(workers.keySet().iterator().next(), method, path, body));
            answer.set(latest);
            return latest.status != CONFLICT;
        });
        return requireNonNull(answer.get());
    }

    /** Like {@link #send}, for a request that must succeed. */
    public JsonNode call(String method, String path, @Nullable Object body) {
        Answer answer = send(method, path, body);
        if (answer.status >= 300) {
            throw new IllegalStateException(method + " " + path + " gave " + answer);
        }
        return answer.body;
    }

    /** Registers a connector, and returns the address of the worker that runs its task. */
    public String register(String connector, Map<String, String> configuration) {
        call("POST", "/connectors", Map.of("name", connector, "config", configuration));
        return awaitRunning(connector);
    }

    /** Returns the address of the live worker that runs the connector's task. */
    public String awaitRunning(String connector) {
        await(
                connector,
                "to run",
                () -> task(connector).path("state").asText().equals("RUNNING")
                        && workers.containsKey(task(connector).path("worker_id").asText()));
        return task(connector).path("worker_id").asText();
    }

    /** Waits for something that the connector is to do, but not after its task has failed. */
    public void await(String connector, String what, BooleanSupplier condition) {
        Await.until(() -> connector + " " + what + ": " + task(connector) + "\n" + log(), () -> {
            JsonNode task = task(connector);
            if (task.path("state").asText().equals("FAILED")) {
                throw new AssertionError(
                        connector + " has failed: " + task.path("trace").asText() + "\n" + log());
            }
            return condition.getAsBoolean();
        });
    }

    /** Returns what the status says of the failure. */
    public String awaitFailure(String connector) {
        Await.until(
                () -> connector + " to fail: " + task(connector),
                () -> task(connector).has("trace"));
        return task(connector).path("trace").asText();
    }

    /** Returns once the task has ended, so that the connector's offsets may be changed. */
    public void stop(String connector) {
        call("PUT", "/connectors/" + connector + "/stop", null);
        Await.until(connector + " to stop", () -> task(connector).isMissingNode());
    }

    public void resume(String connector) {
        call("PUT", "/connectors/" + connector + "/resume", null);
        awaitRunning(connector);
    }

    /** Ends a worker as {@code kill -9} does. */
    public void kill(String worker) {
        requireNonNull(workers.remove(worker)).kill();
    }

    @Override
    public void close() {
        List.copyOf(workers.keySet()).forEach(this::kill);
    }

    /** Its connectors and transforms, as a plugin of their own. */
    private static void addDebezium(Path plugin) {
        Unchecked.run(() -> {
            Files.createDirectory(plugin);
            for (String jar : Programs.text(Programs.inProject("it-tests/it-debezium/target/classpath"))
                    .strip()
                    .split(":")) {
                Path name = Path.of(jar).getFileName();
                if (name.toString().matches("(debezium-(?!embedded)|antlr|mysql-|mariadb-|sketches).*")) {
                    Files.copy(Path.of(jar), plugin.resolve(name));
                }
            }
        });
    }

    private JsonNode task(String connector) {
        return send("GET", "/connectors/" + connector + "/status", null).body.at("/tasks/0");
    }

    private boolean isHealthy(String worker) {
        if (!process(worker).isAlive()) {
            throw new IllegalStateException("A worker did not start:\n" + log());
        }
        // Older releases lack /health.
        String path = OTHER_RELEASE == null ? "/health" : "/connectors";
        try {
            return Unchecked.get(() -> ask(worker, "GET", path, null)).status == 200;
        } catch (IllegalStateException notYet) {
            return false;
        }
    }

    private Answer ask(String worker, String method, String path, @Nullable Object body)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + worker + path))
                .header("Content-Type", "application/json")
                .timeout(Await.LIMIT)
                .method(method, HttpRequest.BodyPublishers.ofString(body == null ? "" : JSON.writeValueAsString(body)))
                .build();
        HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
        return new Answer(response.statusCode(), JSON.readTree(response.body()));
    }
}
