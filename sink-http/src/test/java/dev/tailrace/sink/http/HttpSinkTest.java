package dev.tailrace.sink.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.json.EventWriter;
import dev.tailrace.json.JsonFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpSinkTest {
    private static final int MAX_BODY = 1000;
    private static final int NEVER_ANSWER = -1;
    private static final int NEVER_FINISH = -2;

    private record Request(int clientPort, String contentLength, String body, int status) {}

    private record Events(List<ChangeEvent> events, List<CheckpointEntry> checkpoint) implements Batch {}

    private final Queue<Integer> answers = new ConcurrentLinkedQueue<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private HttpServer receiver;

    @BeforeEach
    void startReceiver() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        receiver.createContext("/", this::answer);
        receiver.start();
    }

    @AfterEach
    void stopReceiver() {
        receiver.stop(0);
    }

    @Test
    void aBatchGoesInOrderInBoundedBodiesOverOneConnectionAndAnOversizedLineGoesAlone() throws IOException {
        Batch batch = batch(10, 10, 10, 5 * MAX_BODY, 10, 10, 10, 10, 10, 10, 10, 10, 5 * MAX_BODY);

        assertThat(sink().write(batch)).isCompleted();

        assertThat(accepted()).isEqualTo(linesOf(batch));
        assertThat(requests)
                .hasSizeLessThan(batch.events().size())
                .allMatch(request -> request.body.length() <= MAX_BODY
                        || request.body.lines().count() == 1)
                .allMatch(request -> request.contentLength.equals(Integer.toString(request.body.length())))
                .allMatch(request -> request.clientPort == requests.get(0).clientPort);
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 429, 500, 503})
    void aRetryGoesOnAfterTheLastBodyThatWasAccepted(int status) throws IOException {
        answers.addAll(List.of(200, status));
        Batch batch = batch(600, 600, 600);
        HttpSink sink = sink();

        assertThatThrownBy(() -> sink.write(batch)).isInstanceOf(TransientException.class);
        sink.write(batch);

        assertThat(accepted()).isEqualTo(linesOf(batch));
    }

    @ParameterizedTest
    @ValueSource(ints = {302, 307, 400, 401, 404, 413})
    void aRefusalOrARedirectIsFinalAndShowsNoSecret(int status) {
        answers.add(status);

        assertThatThrownBy(() -> sink().write(batch(1)))
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContaining("answered " + status)
                .hasMessageNotContaining("hunter2");
        assertThat(requests).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {NEVER_ANSWER, NEVER_FINISH})
    void aReceiverThatStallsIsTimedOut(int stall) {
        answers.add(stall);

        assertThatThrownBy(() -> sink(Duration.ofMillis(300)).write(batch(1)))
                .isInstanceOf(TransientException.class)
                .hasMessageContaining("did not answer within 300 ms");
    }

    private void answer(HttpExchange exchange) throws IOException {
        int status = Objects.requireNonNullElse(answers.poll(), 204);
        requests.add(new Request(
                exchange.getRemoteAddress().getPort(),
                exchange.getRequestHeaders().getFirst("Content-Length"),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                status));
        if (status == NEVER_FINISH) {
            exchange.sendResponseHeaders(200, 100);
        } else if (status != NEVER_ANSWER) {
            exchange.getResponseHeaders().add("Location", "/moved/hunter2");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        }
    }

    private HttpSink sink() {
        return sink(Duration.ofMinutes(1));
    }

    private HttpSink sink(Duration timeout) {
        String origin = "http://127.0.0.1:" + receiver.getAddress().getPort();
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(origin + "/hunter2"));
        return new HttpSink(
                new Endpoint(new HttpSettings(request, origin, null, Duration.ofMinutes(1), timeout)),
                JsonFormat.DEFAULT,
                MAX_BODY);
    }

    private String accepted() {
        return requests.stream()
                .filter(request -> request.status / 100 == 2)
                .map(Request::body)
                .collect(Collectors.joining());
    }

    private static Batch batch(int... statementLengths) {
        Transaction transaction = new Transaction(null, new FilePosition("log.000001", 4), 1, 0);
        List<ChangeEvent> events = new ArrayList<>();
        for (int length : statementLengths) {
            events.add(new StatementChange(
                    ChangeType.DDL,
                    "d",
                    "t",
                    "x".repeat(length),
                    null,
                    StatementContext.NONE,
                    transaction,
                    0,
                    events.size(),
                    false));
        }
        return new Events(events, List.of());
    }

    private static String linesOf(Batch batch) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        EventWriter writer = JsonFormat.DEFAULT.newWriter(lines);
        for (ChangeEvent event : batch.events()) {
            writer.write(event);
        }
        writer.flush();
        return lines.toString(UTF_8);
    }
}
