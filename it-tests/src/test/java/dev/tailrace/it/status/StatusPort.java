package dev.tailrace.it.status;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Unchecked;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.function.DoublePredicate;

/** A process's status endpoint, as a probe or a scraper sees it. */
public final class StatusPort {
    private final int port = Ports.free();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public String setting() {
        return "status.listen = \"" + Ports.HOST + ":" + port + "\"";
    }

    String url(String path) {
        return "http://" + Ports.HOST + ":" + port + path;
    }

    Run awaitReady(Run run) {
        return run.await("readiness", () -> Ports.isOpen(port) && get("/ready").statusCode() == 200);
    }

    public HttpResponse<String> get(String path) {
        return send("GET", path);
    }

    HttpResponse<String> send(String method, String path) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url(path)))
                .timeout(Await.LIMIT)
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return Unchecked.get(() -> client.send(request, HttpResponse.BodyHandlers.ofString()));
    }

    /** NaN if the scrape does not have it. */
    double value(String metric, String sink) {
        String series = "tailrace_sink_" + metric + "{sink=\"" + sink + "\"} ";
        return get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(series))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findFirst()
                .orElse(Double.NaN);
    }

    void await(String metric, String sink, DoublePredicate condition) {
        Await.until(() -> metric + " of " + sink + " in:\n" + get("/metrics").body(), () -> {
            Unchecked.run(() -> Thread.sleep(100));
            return condition.test(value(metric, sink));
        });
    }

    void awaitLevel(String... sinks) {
        for (String sink : sinks) {
            await("lag_transactions", sink, behind -> behind == 0);
            await("lag_seconds", sink, seconds -> seconds == 0);
        }
    }
}
