package dev.tailrace.domain.thread;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.thread.ParallelEncoder.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParallelEncoderTest {
    private static final int SLICE = 7;

    private final List<Integer> sent = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "3, 16", "7, 1", "8, 1", "5000, 1", "5000, 16"})
    void everyItemIsSentOnceAndInOrder(int count, int parts) {
        encodeAndSend(count, parts, this::slice);

        assertThat(sent).isEqualTo(numbers(count));
    }

    @Test
    void onePartIsEncodedByOneThreadAtATimeAndOnlyOneSliceAhead() {
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger unsent = new AtomicInteger();

        encodeAndSend(5000, 1, items -> {
            assertThat(inside.incrementAndGet()).isOne();
            assertThat(unsent.incrementAndGet()).isLessThanOrEqualTo(2);
            Slice slice = slice(items);
            inside.decrementAndGet();
            return new Slice(slice.length(), () -> {
                slice.sending().run();
                unsent.decrementAndGet();
            });
        });

        assertThat(sent).hasSize(5000);
    }

    @Test
    void aFailureComesAsItselfOnceAllBeforeItIsSent() {
        DecodeException damaged = new DecodeException("Damaged.");

        assertThatThrownBy(() -> encodeAndSend(1000, 4, items -> {
                    if (items.get(0) == 750) {
                        throw damaged;
                    }
                    return slice(items);
                }))
                .isSameAs(damaged);

        assertThat(sent).isEqualTo(numbers(750));
    }

    private static void encodeAndSend(int count, int parts, Function<List<Integer>, Slice> slices) {
        try (ParallelEncoder<Integer> encoder = new ParallelEncoder<>("test-encode", 3, slices)) {
            encoder.encodeAndSend(numbers(count), parts);
        }
    }

    private Slice slice(List<Integer> items) {
        List<Integer> first = items.subList(0, Math.min(SLICE, items.size()));
        return new Slice(first.size(), () -> sent.addAll(first));
    }

    private static List<Integer> numbers(int count) {
        return IntStream.range(0, count).boxed().toList();
    }
}
