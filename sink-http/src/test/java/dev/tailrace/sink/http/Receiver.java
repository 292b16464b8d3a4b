package dev.tailrace.sink.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tailrace.contract.Arrivals;
import dev.tailrace.contract.MapSettings;
import dev.tailrace.domain.sink.ChangeSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** A webhook that remembers what it was sent, and the sinks that post to it. */
final class Receiver implements AutoCloseable {
    static final int NEVER_ANSWER = -1;
    static final String SECRET = "hunter2";

    record Request(int clientPort, String target, Headers headers, String body) {
        String header(String name) {
            return headers.getFirst(name);
        }

        List<JsonNode> events() {
            List<JsonNode> events = new ArrayList<>();
            if (body.startsWith("[")) {
                parse(body).forEach(events::add);
            } else {
                body.lines().map(Receiver::parse).forEach(events::add);
            }
            return events;
        }
    }

    private static final ObjectMapper JSON = new ObjectMapper();

    final List<Request> requests = new CopyOnWriteArrayList<>();
    final List<Request> accepted = new CopyOnWriteArrayList<>();
    final Map<String, String> answerHeaders = new ConcurrentHashMap<>(Map.of("Location", "/moved/" + SECRET));

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<ChangeSink> sinks = new ArrayList<>();
    private volatile ToIntFunction<Request> status = request -> 204;
    private HttpServer server;
    private int port;

    Receiver() {
        start();
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void start() {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        port = server.getAddress().getPort();
        server.createContext("/", this::receive);
        server.setExecutor(threads);
        server.start();
    }

    void stop() {
        server.stop(0);
    }

    /** A URL with a secret in each part. */
    String url() {
        return "http://me:" + SECRET + "@127.0.0.1:" + port + "/" + SECRET + "?key=" + SECRET;
    }

    /** @param more settings besides the URL, or in its place */
    ChangeSink sink(Map<String, ?> more) {
        Map<String, Object> settings = new HashMap<>(Map.of("url", url()));
        settings.putAll(more);
        ChangeSink sink = (ChangeSink) MapSettings.create(new HttpSinkProvider(), "hook", settings);
        sinks.add(sink);
        return sink;
    }

    void answer(ToIntFunction<Request> statusOfRequest) {
        status = statusOfRequest;
    }

    /** Gives these to the next requests, and accepts the rest. */
    void answerInTurn(int... statuses) {
        Iterator<Integer> next = IntStream.of(statuses).iterator();
        answer(request -> next.hasNext() ? next.next() : 204);
    }

    List<JsonNode> events() {
        return accepted.stream().flatMap(request -> request.events().stream()).toList();
    }

    List<Integer> ids() {
        return events().stream().map(event -> event.at("/after/id").asInt()).toList();
    }

    void readBack(Arrivals arrivals) {
        for (JsonNode event : events()) {
            if (event.get("table").asText().equals("items")) {
                arrivals.marker(event.get("type").asText());
                JsonNode after = event.path("after");
                arrivals.change(
                        event.at("/before/id").numberValue(),
                        after.path("id").numberValue(),
                        after.path("name").asText());
            }
        }
    }

    @Override
    public void close() {
        sinks.forEach(ChangeSink::close);
        stop();
        threads.shutdownNow();
    }

    private void receive(HttpExchange exchange) throws IOException {
        Headers headers = exchange.getRequestHeaders();
        InputStream body = new ByteArrayInputStream(exchange.getRequestBody().readAllBytes());
        if ("gzip".equals(headers.getFirst("Content-Encoding"))) {
            body = new GZIPInputStream(body);
        }
        Request request = new Request(
                exchange.getRemoteAddress().getPort(),
                exchange.getRequestURI().toString(),
                headers,
                new String(body.readAllBytes(), UTF_8));
        requests.add(request);
        int answer = status.applyAsInt(request);
        if (answer / 100 == 2) {
            accepted.add(request);
        }
        if (answer != NEVER_ANSWER) {
            answerHeaders.forEach(exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
        }
    }
}
