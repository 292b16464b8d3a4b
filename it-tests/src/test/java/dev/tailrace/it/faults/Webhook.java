package dev.tailrace.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Receives the http sink's lines, and misbehaves on cue. */
final class Webhook implements AutoCloseable {
    enum Mood {
        ACCEPTS,
        /** Answers 503 and keeps nothing. */
        REFUSES,
        /** Keeps the lines, but hangs up without saying so. */
        LOSES_ANSWERS,
        /** Keeps nothing and never answers. */
        STALLS
    }

    private final HttpServer server = Unchecked.get(() -> HttpServer.create(new InetSocketAddress(Ports.HOST, 0), 0));
    private final Consumer<String> lines;
    private final AtomicInteger mistreated = new AtomicInteger();
    private volatile Mood mood = Mood.ACCEPTS;

    Webhook(Consumer<String> lines) {
        this.lines = lines;
        server.createContext("/", this::receive);
        server.start();
    }

    String url() {
        return "http://" + Ports.HOST + ":" + server.getAddress().getPort();
    }

    void turn(Mood next) {
        mood = next;
    }

    /** How many requests have not been accepted. */
    int mistreated() {
        return mistreated.get();
    }

    private void receive(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        Mood now = mood;
        if (now == Mood.ACCEPTS || now == Mood.LOSES_ANSWERS) {
            body.lines().forEach(lines);
        }
        if (now != Mood.ACCEPTS) {
            mistreated.incrementAndGet();
        }
        if (now == Mood.ACCEPTS || now == Mood.REFUSES) {
            exchange.sendResponseHeaders(now == Mood.ACCEPTS ? 204 : 503, -1);
        }
        if (now != Mood.STALLS) {
            exchange.close();
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
