package dev.tailrace.sink.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MapSettings;
import dev.tailrace.contract.MemoryBatch;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.thread.Failures;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Receivers that send more, or less, than one answer for each request. */
@Timeout(60)
class SurplusAnswersTest {
    private static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";
    private static final String BUSY = "HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n";

    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<String> script = new ConcurrentLinkedQueue<>();
    private final List<Socket> connections = new CopyOnWriteArrayList<>();
    /** Each as its connection's number and its row's id, such as "1:7". */
    private final List<String> requests = new CopyOnWriteArrayList<>();

    private final Items items = new Items();
    private HttpSink sink = sink(Duration.ofMinutes(1));

    SurplusAnswersTest() throws IOException {
        threads.execute(this::accept);
    }

    @AfterEach
    void stop() throws IOException {
        sink.close();
        threads.shutdownNow();
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {OK + OK, OK + "and more", "HTTP/1.1 204 No Content\r\n\r\n{}"})
    void whatFollowsTheFirstAnswerIsNotTakenForTheNext(String surplus) {
        answer(surplus, BUSY);

        deliver(1, 2, 3);

        assertThat(requests).containsExactly("1:1", "2:2", "3:2", "4:3");
    }

    @Test
    void aSecondAnswerThatComesAfterTheNextRequestMakesItsAnswerAmbiguous() {
        answer(OK, OK + BUSY);

        deliver(1, 2);

        assertThat(requests).containsExactly("1:1", "1:2", "2:2");
    }

    @Test
    void aRefusalThatBelongsToTheRequestBeforeHasBothSentAgain() {
        answer(OK, OK, BUSY + OK);

        deliver(1, 2, 3);

        assertThat(requests).containsExactly("1:1", "1:2", "1:3", "2:2", "3:3");
    }

    @Test
    void aLateRefusalIsFoundBeforeTheNextRequest() throws IOException {
        deliver(1, 2);
        sendUnasked(BUSY);

        deliver(3);

        assertThat(requests).containsExactly("1:1", "1:2", "2:2", "3:3");
    }

    @Test
    void aLateRefusalWithNoRequestAfterItHoldsTheCheckpointUntilItsEventIsAccepted() throws IOException {
        deliver(1, 2);
        sendUnasked(BUSY);
        answer(BUSY);

        assertThatThrownBy(sink::sync).isInstanceOf(TransientException.class);
        sink.sync();

        assertThat(requests).containsExactly("1:1", "1:2", "2:2", "3:2");
    }

    @Test
    void anAnswerThatIsShorterThanItSaysIsWaitedForOnlyOnce() {
        sink = sink(Duration.ofSeconds(1));
        answer(OK.replace("2\r", "9\r"));

        deliver(1, 2, 3);

        assertThat(requests).containsExactly("1:1", "2:2", "3:3");
    }

    @Test
    void anOrdinaryRefusalAndAnIdleConnectionsGoodbyeRepeatNothingThatWasAccepted() throws IOException {
        answer(OK, OK, BUSY);
        deliver(1, 2, 3, 4);
        sendUnasked("HTTP/1.1 408 Request Timeout\r\nConnection: close\r\n\r\n");

        deliver(5, 6);

        assertThat(requests).containsExactly("1:1", "1:2", "1:3", "2:3", "2:4", "3:5", "3:6");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 4711 x",
                "HTTP/1.1 -4711 x",
                "HTTP/-4711.1 200 x",
                "HTTP/1.1 200 OK\r\n{4711}",
                "{4711}"
            })
    void aGarbledAnswerIsNotQuoted(String head) {
        answer(head + "\r\n\r\n");

        Throwable failure = catchThrowable(() -> Failures.await(sink.write(batch(1))));

        assertThat(failure).isInstanceOf(TransientException.class).hasNoCause();
        assertThat(failure.getMessage()).endsWith("did not answer in HTTP/1.1. Check the scheme and port in url.");
    }

    /** Gives these to the next requests, and accepts the rest. */
    private void answer(String... answers) {
        script.addAll(List.of(answers));
    }

    private void sendUnasked(String bytes) throws IOException {
        connections.get(connections.size() - 1).getOutputStream().write(bytes.getBytes(UTF_8));
    }

    /** Each in a batch of its own, which is written again after a failure as the engine would. */
    private void deliver(long... ids) {
        for (long id : ids) {
            Batch batch = batch(id);
            try {
                Failures.await(sink.write(batch));
            } catch (TransientException e) {
                Failures.await(sink.write(batch));
            }
        }
    }

    private Batch batch(long id) {
        return new MemoryBatch(List.of(items.insert(id, "name")), List.of());
    }

    private HttpSink sink(Duration timeout) {
        return new HttpSink(
                "hook",
                new MapSettings(Map.of("url", "http://127.0.0.1:" + server.getLocalPort(), "timeout", timeout)));
    }

    private void accept() {
        try {
            while (true) {
                Socket client = server.accept();
                client.setTcpNoDelay(true);
                connections.add(client);
                int number = connections.size();
                threads.execute(() -> serve(client, number));
            }
        } catch (IOException endOfTest) {
            // The server socket was closed.
        }
    }

    private void serve(Socket client, int number) {
        try (client) {
            BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            for (String line; (line = in.readLine()) != null; ) {
                if (line.startsWith("{")) {
                    requests.add(number + ":" + Receiver.parse(line).at("/after/id"));
                    client.getOutputStream()
                            .write(Objects.requireNonNullElse(script.poll(), OK).getBytes(UTF_8));
                }
            }
        } catch (IOException reset) {
            // The sink hung up on bytes that it had not read.
        }
    }
}
