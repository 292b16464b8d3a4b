package dev.tailrace.sink.http;

import static dev.tailrace.contract.ChangeSinkContract.deliver;
import static dev.tailrace.sink.http.RequestsTest.inserts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MemoryBatch;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hc.core5.http.message.BasicHttpResponse;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswersTest {
    @AutoClose
    private final Receiver receiver = new Receiver();

    private Path letters;

    @BeforeEach
    void nameTheDeadLetterFile(@TempDir Path folder) {
        letters = folder.resolve("refused.jsonl");
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 425, 429, 500, 503})
    void aRetryRepeatsOnlyTheFailedRequestWithItsIdAndBody(int status) {
        receiver.answerInTurn(200, status, status);
        receiver.answerHeaders.put("Retry-After", "7");
        ChangeSink sink = receiver.sink(Map.of("max-body-events", 2, "dead-letter", letters));
        Batch batch = inserts(1, 1, 1, 1, 1);

        TransientException first = catchThrowableOfType(TransientException.class, () -> deliver(sink, batch));
        TransientException second = catchThrowableOfType(TransientException.class, () -> deliver(sink, batch));
        deliver(sink, batch);

        assertThat(receiver.ids()).containsExactly(0, 1, 2, 3, 4);
        assertThat(receiver.requests.subList(1, 4).stream()
                        .map(request -> request.header("webhook-id") + request.body())
                        .distinct())
                .hasSize(1);
        assertThat(first.leastDelay()).hasSeconds(7);
        assertThat(List.of(first.followsProgress(), second.followsProgress())).containsExactly(true, false);
        assertThat(letters).doesNotExist();
    }

    @Test
    void aBatchWaitsBehindOneThatFailedAndWritingEitherAgainRepeatsNothing() {
        receiver.answerInTurn(503);
        ChangeSink sink = receiver.sink(Map.of());
        Items items = new Items();
        Batch first = MemoryBatch.of(items.insert(1, "one"));
        Batch second = MemoryBatch.of(items.insert(2, "two"));

        assertThatThrownBy(() -> deliver(sink, first)).hasMessageContaining("answered 503");
        assertThatThrownBy(() -> deliver(sink, second)).isInstanceOf(TransientException.class);
        deliver(sink, first, second, first, second);

        assertThat(receiver.ids()).containsExactly(1, 2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "120 | 120",
                "Wed, 21 Oct 2015 07:29:30 GMT | 90",
                "Wednesday, 21-Oct-15 07:29:30 GMT | 90",
                "Wed Oct 21 07:29:30 2015 | 90",
                "Sun Nov  1 07:28:00 2015 | 950400",
                "Wed, 21 Oct 2015 07:00:00 GMT | 0",
                "-5 | 0",
                "soon | 0"
            })
    void retryAfterIsSecondsOrADateOnTheReceiversClock(String value, int seconds) {
        BasicHttpResponse response = new BasicHttpResponse(503);
        response.addHeader("Date", "Wed, 21 Oct 2015 07:28:00 GMT");
        response.addHeader("Retry-After", value);

        assertThat(Answer.of(response).retryAfter()).hasSeconds(seconds);
    }

    @Test
    void aReceiverThatNeverAnswersIsTimedOutAndGetsTheSameRequestAgain() {
        receiver.answerInTurn(Receiver.NEVER_ANSWER);
        ChangeSink sink = receiver.sink(Map.of("timeout", Duration.ofSeconds(1)));
        Batch batch = inserts(1);

        assertThatThrownBy(() -> deliver(sink, batch))
                .isInstanceOf(TransientException.class)
                .hasMessageContaining("did not answer within 1000 ms");
        deliver(sink, batch);

        assertThat(receiver.requests.stream()
                        .map(request -> request.header("webhook-id"))
                        .distinct())
                .hasSize(1);
        assertThat(receiver.ids()).containsExactly(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 413, 422})
    void withoutADeadLetterFileARefusalStopsTheSink(int status) {
        receiver.answer(request -> status);

        assertThatThrownBy(() -> deliver(receiver.sink(Map.of()), inserts(1)))
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContainingAll("answered " + status, "transaction 0-1-1", "set dead-letter")
                .hasMessageNotContaining(Receiver.SECRET);
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 302, 307, 401, 403, 404, 405, 410, 415})
    void aRedirectOrARefusalOfTheRequestItselfStopsTheSinkEvenWithADeadLetterFile(int status) {
        receiver.answer(request -> status);

        assertThatThrownBy(() -> deliver(receiver.sink(Map.of("dead-letter", letters)), inserts(1, 1)))
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContaining("answered " + status)
                .hasMessageNotContaining(Receiver.SECRET);
        assertThat(receiver.requests).hasSize(1);
        assertThat(letters).doesNotExist();
    }

    @Test
    void a413SplitsTheBodyAndLaterOnesStartSmallEnough() {
        receiver.answer(request -> request.body().length() > 1000 ? 413 : 204);
        ChangeSink sink = receiver.sink(Map.of());

        deliver(sink, inserts(new int[40]));
        assertThat(receiver.ids()).isEqualTo(IntStream.range(0, 40).boxed().toList());

        receiver.requests.clear();
        deliver(sink, inserts(new int[40]));
        assertThat(receiver.requests)
                .hasSizeLessThan(40)
                .allMatch(request -> request.body().length() <= 1000);
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 409, 413, 422})
    void onlyTheRefusedEventsGoToTheDeadLetterFileAndOnlyOnceDespiteARetry(int status) throws IOException {
        Set<String> failedOnce = new HashSet<>();
        receiver.answer(request -> {
            if (request.body().contains("xxx")) {
                return status;
            }
            return request.body().contains("\"id\":3") && failedOnce.add("3") ? 503 : 204;
        });
        ChangeSink sink = receiver.sink(Map.of("dead-letter", letters, "dead-letter-limit", 2));
        Batch batch = inserts(1, 1, 3, 1, 1, 3, 3, 1);

        assertThatThrownBy(() -> deliver(sink, batch)).isInstanceOf(TransientException.class);
        deliver(sink, batch);

        assertThat(receiver.ids()).containsExactly(0, 1, 3, 4, 7);
        assertThat(Files.readAllLines(letters))
                .allMatch(line -> line.contains("answered " + status) && !line.contains(Receiver.SECRET))
                .map(line -> Receiver.parse(line).at("/event/after/id").asInt())
                .containsExactly(2, 5, 6);
    }

    @Test
    void aReceiverThatRefusesEveryEventStopsTheSinkAtTheLimit() throws IOException {
        receiver.answer(request -> 400);
        ChangeSink sink = receiver.sink(Map.of("dead-letter", letters, "dead-letter-limit", 3));
        deliver(sink, inserts(1, 1));

        assertThatThrownBy(() -> deliver(sink, inserts(new int[50])))
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContainingAll("more than 3 events in a row", "dead-letter-limit");
        assertThat(Files.readAllLines(letters)).hasSize(3);
    }

    @Test
    void theCheckSendsNoRequestAndFindsADeadLetterFileThatCannotBeWritten() {
        receiver.sink(Map.of("dead-letter", letters)).check();

        assertThatThrownBy(receiver.sink(Map.of("dead-letter", letters.resolve("below")))::check)
                .hasMessageContaining("cannot be written");
        assertThat(receiver.requests).isEmpty();
    }
}
