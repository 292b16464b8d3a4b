package dev.tailrace.it.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** A webhook that keeps the lines which it accepts. */
final class Receiver implements AutoCloseable {
    static final int STALL = -1;

    private final HttpServer server = Unchecked.get(() -> HttpServer.create(new InetSocketAddress(Ports.HOST, 0), 0));
    private final List<String> lines = new ArrayList<>();
    private IntUnaryOperator statusOfRequest = request -> 204;
    private int requests;
    private Headers headers;

    Receiver() {
        server.createContext("/", this::receive);
        server.start();
    }

    /** A sink for this receiver, with secrets in each part of its URL. */
    String sink(String name, Database database) {
        return """
                sinks.%s { type = http, url = "http://me:hunter2@%s:%d/hunter2?key=hunter2", include = "%s.*" }
                """.formatted(name, Ports.HOST, server.getAddress().getPort(), database.name());
    }

    /** Chooses each status from the number of the request, counted from 0 as of now. */
    synchronized void answer(IntUnaryOperator status) {
        statusOfRequest = status;
        requests = 0;
    }

    synchronized int requests() {
        return requests;
    }

    synchronized String header(String name) {
        return headers.getFirst(name);
    }

    synchronized List<Integer> ids() {
        return Numbers.idsInLines(lines);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private synchronized void receive(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        headers = exchange.getRequestHeaders();
        int status = statusOfRequest.applyAsInt(requests++);
        if (status / 100 == 2) {
            lines.addAll(body.lines().toList());
        }
        if (status != STALL) {
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        }
    }
}
