package dev.tailrace.sink.http;

import static dev.tailrace.contract.ChangeSinkContract.deliver;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MemoryBatch;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.thread.Failures;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BatchesInFlightTest {
    @AutoClose
    final Receiver receiver = new Receiver();

    private final Items items = new Items();
    private int made;

    @Test
    @Timeout(60)
    void batchesThatWereInFlightWhenTheReceiverSlowedAreRetriedWholeAndInOrder() {
        ChangeSink sink = receiver.sink(Map.of());
        while (sink.maxBatchesInFlight() < 4) {
            deliver(sink, next());
        }
        int slowId = made;
        receiver.answer(request -> request.events().get(0).at("/after/id").asInt() == slowId ? acceptSlowly() : 503);

        List<Batch> batches = Stream.generate(this::next).limit(4).toList();
        List<? extends CompletionStage<?>> answers =
                batches.stream().map(sink::write).toList();

        Failures.await(answers.get(0));
        for (CompletionStage<?> answer : answers.subList(1, 4)) {
            assertThatThrownBy(() -> Failures.await(answer)).isInstanceOf(TransientException.class);
        }
        assertThat(sink.maxBatchesInFlight()).isEqualTo(2);

        receiver.answer(request -> 204);
        deliver(sink, batches.get(1), batches.get(2), batches.get(3), next(), next(), next(), next());

        assertThat(receiver.ids()).isEqualTo(IntStream.range(0, made).boxed().toList());
    }

    private Batch next() {
        return new MemoryBatch(List.of(items.insert(made++, "new")), List.of());
    }

    private static int acceptSlowly() {
        return new CompletableFuture<Integer>()
                .completeOnTimeout(204, 100, TimeUnit.MILLISECONDS)
                .join();
    }
}
