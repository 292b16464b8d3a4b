package dev.tailrace.launcher.status;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.engine.monitor.Monitor;
import dev.tailrace.engine.monitor.SinkMonitor;
import dev.tailrace.engine.monitor.SinkState;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the probes, the metrics and the page. It changes nothing, and asks for no login. */
final class StatusEndpoint implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StatusEndpoint.class);
    private static final int THREADS = 8;
    private static final int MAX_WAITING_REPORTS = 64;

    private final HttpServer server;
    private final Monitor monitor;
    private final StatusJson json;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    /** A report may wait for a server that hangs. Probes must never queue behind it, or an outage would restart us. */
    private final ExecutorService reporters =
            new ThreadPoolExecutor(2, 2, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MAX_WAITING_REPORTS));

    StatusEndpoint(Address address, Monitor monitor) {
        this.monitor = monitor;
        this.json = new StatusJson(monitor);
        // Otherwise a client that never finishes its request, or never reads the answer, keeps a thread for ever.
        System.setProperty("sun.net.httpserver.maxReqTime", "5");
        System.setProperty("sun.net.httpserver.maxRspTime", "30");
        try {
            server = HttpServer.create(new InetSocketAddress(address.host(), address.port()), 0);
        } catch (IOException e) {
            throw new TailraceException(
                    "Cannot listen on port " + address.port() + " of " + address.host() + ": " + e.getMessage()
                            + ". Set status.listen to a free port and an address of this machine.",
                    e);
        }
        server.createContext("/", this::route);
        server.setExecutor(threads);
        server.start();
    }

    private void route(HttpExchange exchange) {
        if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            exchange.getResponseHeaders().set("Allow", "GET, HEAD");
            send(exchange, () -> Reply.text(405, "Only GET and HEAD are served."));
            return;
        }
        switch (exchange.getRequestURI().getPath()) {
            case "/health" -> send(exchange, this::health);
            case "/ready" -> send(exchange, () -> probe(namesOf("not connected", sink -> !sink.isConnected())));
            case "/metrics" -> report(exchange, () -> PrometheusText.of(monitor));
            case "/status.json" -> report(exchange, json::reply);
            case "/" -> send(exchange, () -> Reply.resource("index.html", "text/html"));
            case "/page.css" -> send(exchange, () -> Reply.resource("page.css", "text/css"));
            case "/page.js" -> send(exchange, () -> Reply.resource("page.js", "text/javascript"));
            case "/chart.js" -> send(exchange, () -> Reply.resource("chart.js", "text/javascript"));
            case "/history.js" -> send(exchange, () -> Reply.resource("history.js", "text/javascript"));
            case "/format.js" -> send(exchange, () -> Reply.resource("format.js", "text/javascript"));
            case "/icon.svg" -> send(exchange, () -> Reply.resource("icon.svg", "image/svg+xml"));
            default -> send(exchange, () -> Reply.text(404, "Not found. Try /, /metrics, /health or /ready."));
        }
    }

    private Reply health() {
        List<String> faults = new ArrayList<>(namesOf("failed", sink -> sink.state() == SinkState.FAILED));
        for (SinkMonitor sink : monitor.sinks()) {
            sink.serverStall().ifPresent(why -> faults.add(sink.name() + ": " + why.text()));
        }
        return probe(faults);
    }

    /** One line that names the sinks with this fault, or none. */
    private List<String> namesOf(String fault, Predicate<SinkMonitor> hasFault) {
        List<String> names =
                monitor.sinks().stream().filter(hasFault).map(SinkMonitor::name).toList();
        return names.isEmpty() ? List.of() : List.of(fault + ": " + String.join(", ", names));
    }

    private static Reply probe(List<String> faults) {
        return faults.isEmpty() ? Reply.text(200, "ok") : Reply.text(503, String.join("\n", faults));
    }

    private void report(HttpExchange exchange, Supplier<Reply> reply) {
        try {
            reporters.execute(() -> send(exchange, reply));
        } catch (RejectedExecutionException e) {
            send(exchange, () -> Reply.text(503, "Too many requests are waiting."));
        }
    }

    private static void send(HttpExchange exchange, Supplier<Reply> reply) {
        try (exchange) {
            reply.get().sendTo(exchange);
        } catch (IOException e) {
            LOG.debug("event=status_client_left cause=\"{}\"", e.getMessage());
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        reporters.shutdownNow();
    }
}
