package dev.tailrace.sink.http;

import static dev.tailrace.contract.ChangeSinkContract.deliver;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.tailrace.contract.Items;
import dev.tailrace.contract.MapSettings;
import dev.tailrace.contract.MemoryBatch;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.http.Receiver.Request;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestsTest {
    @AutoClose
    private final Receiver receiver = new Receiver();

    private final Items items = new Items();

    /** Inserts with ids from 0, and names of these lengths. */
    static Batch inserts(int... nameLengths) {
        Items items = new Items();
        return MemoryBatch.of(IntStream.range(0, nameLengths.length)
                .mapToObj(id -> items.insert(id, "x".repeat(nameLengths[id])))
                .toArray(ChangeEvent[]::new));
    }

    @ParameterizedTest
    @CsvSource({"lines, application/x-ndjson", "array, application/json"})
    void bodiesAreFullButBoundedOnOneConnectionAndAnOversizedEventGoesAlone(String body, String contentType) {
        Batch batch = inserts(10, 10, 10, 10, 5000, 10, 10);
        deliver(receiver.sink(Map.of("body", body, "max-body-events", 3)), batch);
        assertThat(receiver.requests).map(request -> request.events().size()).containsExactly(3, 3, 1);
        int three = receiver.requests.get(0).body().length();
        receiver.requests.clear();

        deliver(receiver.sink(Map.of("body", body, "max-body-size", three)), batch);
        deliver(receiver.sink(Map.of("body", body, "max-body-size", three - 1)), batch);

        assertThat(receiver.requests).map(request -> request.events().size()).containsExactly(3, 1, 1, 2, 2, 2, 1, 2);
        assertThat(receiver.requests.stream().map(Request::clientPort).distinct())
                .hasSize(2);
        assertThat(receiver.requests)
                .allMatch(request -> request.header("Content-Type").equals(contentType));
    }

    @Test
    void aBatchTooLargeToEncodeAtOnceArrivesWholeAndInOrder() {
        int[] lengths = new int[40];
        Arrays.fill(lengths, 500_000);

        deliver(receiver.sink(Map.of()), inserts(lengths), inserts(1));

        assertThat(receiver.ids())
                .isEqualTo(IntStream.range(0, 41).mapToObj(i -> i % 40).toList());
    }

    @Test
    void anEventThatTheFormatLeavesOutMakesNoRequestAndAKeyChangeStaysInOneBody() {
        ChangeSink sink =
                receiver.sink(Map.of("format", "debezium", "ddl", false, "body", "array", "max-body-events", 1));
        items.insert(1, "one");

        deliver(sink, MemoryBatch.of(items.alter()), MemoryBatch.of(items.update(1, 2, "two")));

        assertThat(receiver.requests).hasSize(1);
        assertThat(receiver.events()).map(event -> event.get("op").asText()).containsExactly("d", "c");
    }

    @Test
    void theUrlAndTheHeadersArriveAsTheyWereWritten() {
        String url = receiver.url().replaceFirst("me:\\w+@(.*?)/.*", "m%40e:p%2Bw+@$1/a%20b//é?x=%26&y=[1]#part");
        Map<String, String> headers = Map.of("X-Token", " a=\"b\" ", "content-type", "text/plain");
        deliver(receiver.sink(Map.of("url", url, "headers", headers)), inserts(1));

        Request request = receiver.requests.get(0);
        assertThat(request.target()).isEqualTo("/a%20b//%C3%A9?x=%26&y=[1]");
        assertThat(Base64.getDecoder().decode(request.header("Authorization").replace("Basic ", "")))
                .asString()
                .isEqualTo("m@e:p+w+");
        assertThat(request.header("Host")).isEqualTo("127.0.0.1:" + url.replaceFirst(".*:(\\d+)/.*", "$1"));
        assertThat(request.header("X-Token")).isEqualTo("a=\"b\"");
        assertThat(request.headers().get("Content-Type")).containsExactly("text/plain");
    }

    @ParameterizedTest
    @CsvSource({
        "HTTP://u:hunter2@web_1:81/hunter2, http://web_1:81, web_1, 81",
        "http://[::1]/x, http://[::1], ::1, 80",
        "https://example.com?hunter2, https://example.com, example.com, 443"
    })
    void aUrlGivesItsHostAndPortAndShowsNothingElse(String url, String shown, String host, int port) {
        Endpoint endpoint = Endpoint.from(new MapSettings(Map.of("url", url)));

        assertThat(List.of(
                        endpoint.toString(),
                        endpoint.url().host(),
                        endpoint.url().port()))
                .containsExactly(shown, host, port);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lines", "array"})
    void theOfficialLibraryVerifiesEachSecretOverTheUncompressedBody(String body) throws Exception {
        deliver(
                receiver.sink(
                        Map.of("signing-secret", List.of(secret('a'), secret('b') + "\n"), "body", body, "gzip", true)),
                MemoryBatch.of(items.insert(1, "日本 🙂"), items.insert(2, "two")));

        Request request = receiver.requests.get(0);
        Map<String, List<String>> headers = new HashMap<>();
        request.headers().forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
        new Webhook(secret('a')).verify(request.body(), headers);
        new Webhook(secret('b')).verify(request.body(), headers);
        assertThatThrownBy(() -> new Webhook(secret('c')).verify(request.body(), headers))
                .isInstanceOf(WebhookVerificationException.class);
        assertThat(request.header("Content-Encoding")).isEqualTo("gzip");
        assertThat(receiver.ids()).containsExactly(1, 2);
    }

    @Test
    void theSameChangesHaveTheSameIdAfterARestartAndOthersNever() {
        Table other = new Table(new TableName("shop", "other"), Items.TABLE.columns(), List.of(), true);
        RowChange one = items.insert(1, "one");
        ChangeEvent two = items.insert(2, "two");
        ChangeEvent three = items.insert(3, "three");
        ChangeEvent four = items.insert(4, "four");
        List<Batch> batches = List.of(
                MemoryBatch.of(one),
                MemoryBatch.of(like(one, Items.TABLE, 1)),
                MemoryBatch.of(like(one, other, 0)),
                MemoryBatch.of(one, two, four),
                MemoryBatch.of(one, three, four));

        deliver(receiver.sink(Map.of()), batches.toArray(Batch[]::new));
        deliver(receiver.sink(Map.of()), batches.toArray(Batch[]::new));

        List<String> ids = receiver.requests.stream()
                .map(request -> request.header("webhook-id"))
                .toList();
        assertThat(ids.subList(0, 5)).doesNotHaveDuplicates().isEqualTo(ids.subList(5, 10));
    }

    @Test
    void equalEventsOfASnapshotGetIdsOfTheirOwn() {
        ChangeEvent start = items.marker(ChangeType.SNAPSHOT_START);
        ChangeEvent row = items.snapshot(5, "five");

        deliver(
                receiver.sink(Map.of("max-body-events", 1)),
                MemoryBatch.of(start, row, row),
                MemoryBatch.of(start, row));

        assertThat(receiver.requests)
                .extracting(request -> request.header("webhook-id"))
                .hasSize(5)
                .doesNotHaveDuplicates();
    }

    @Test
    void theEventsBeforeOneThatCannotBeDecodedStillGoOut() {
        RowChange good = items.insert(1, "one");
        Row damaged = new Row() {
            @Override
            public Table table() {
                return Items.TABLE;
            }

            @Override
            public void accept(ValueVisitor visitor) {
                throw new DecodeException("Damaged.");
            }
        };
        RowChange bad =
                new RowChange(ChangeType.INSERT, Items.TABLE, null, damaged, null, good.transaction(), 0, 1, 1, true);

        assertThatThrownBy(() -> deliver(receiver.sink(Map.of()), MemoryBatch.of(good, bad, items.insert(3, "three"))))
                .isInstanceOf(DecodeException.class);
        assertThat(receiver.ids()).containsExactly(1);
    }

    static Stream<Map<String, ?>> mistakes() {
        return Stream.of(
                Map.of("url", "ftp://127.0.0.1/hunter2"),
                Map.of("url", "127.0.0.1/hunter2"),
                Map.of("url", "http:hunter2"),
                Map.of("url", "http://127.0.0.1/hunter2 x"),
                Map.of("url", "http://127.0.0.1:99999/hunter2"),
                Map.of("url", "http://me:hunter2/x@127.0.0.1/"),
                Map.of("url", "http://me:a@hunter2@127.0.0.1/"),
                Map.of("headers", Map.of("X-Token", "hunter2\r\nX-Other: 1")),
                Map.of("headers", Map.of("X Token", "hunter2")),
                Map.of("headers", Map.of("Transfer-Encoding", "hunter2")),
                Map.of("headers", Map.of("Webhook-Id", "hunter2")),
                Map.of("signing-secret", "whsec_hunter2x"),
                Map.of("signing-secret", "hunter2 and some more words to make it long"),
                Map.of("signing-secret", List.of()),
                Map.of("ca", "ca.pem"),
                Map.of("dead-letter-limit", 5));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeInTheSettingsIsRefusedWithoutShowingASecret(Map<String, ?> settings) {
        assertThatThrownBy(() -> receiver.sink(settings))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    private static RowChange like(RowChange change, Table table, long index) {
        return new RowChange(
                change.type(),
                table,
                null,
                change.after(),
                null,
                change.transaction(),
                change.timestamp(),
                index,
                index,
                true);
    }

    private static String secret(char filling) {
        return "whsec_" + String.valueOf(filling).repeat(32);
    }
}
