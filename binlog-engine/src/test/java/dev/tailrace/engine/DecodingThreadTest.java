package dev.tailrace.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.error.DecodeException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DecodingThreadTest {
    private static final int EVENT_SIZE = 1000;

    @ParameterizedTest
    @ValueSource(longs = {0, 5000, 100_000, Long.MAX_VALUE})
    void everyEventOfAStepComesInOrderBeforeItsNullOrItsFailure(long maxQueuedBytes) {
        DecodingThread thread = new DecodingThread(maxQueuedBytes);
        for (int count : new int[] {0, 1, 65, 66, 67, 2000}) {
            assertThat(thread.awaitIdle()).isTrue();
            thread.start(() -> emit(thread, count));
            assertNextAre(thread, count);
            assertThat(thread.poll()).isNull();
        }

        thread.start(() -> {
            emit(thread, 100);
            throw new DecodeException("Damaged.");
        });

        assertNextAre(thread, 100);
        assertThatThrownBy(thread::poll).hasMessage("Damaged.");
        assertThat(thread.awaitIdle()).isFalse();
        thread.close(() -> {});
    }

    @Test
    void moreInputIsRefusedOnlyWhileTheQueueIsFull() {
        DecodingThread thread = new DecodingThread(10 * EVENT_SIZE);
        thread.start(() -> emit(thread, 10));
        assertThat(thread.awaitIdle()).isTrue();

        thread.start(() -> emit(thread, 1));
        assertThatThrownBy(thread::awaitIdle).hasMessageStartingWith("The queue is full.");

        assertNextAre(thread, 10);
        assertNextAre(thread, 1);
        assertThat(thread.awaitIdle()).isTrue();
        thread.close(() -> {});
    }

    @Test
    void closingEndsAStepThatHasMoreEventsThanAnyoneCouldTake() {
        DecodingThread thread = new DecodingThread(100 * EVENT_SIZE);
        CompletableFuture<String> lastStep = new CompletableFuture<>();
        thread.start(() -> emit(thread, Long.MAX_VALUE));
        assertNextAre(thread, 1);

        thread.close(() -> lastStep.complete("ran"));

        assertThat(thread.poll()).isNull();
        assertThat(lastStep.join()).isEqualTo("ran");
    }

    private static void emit(DecodingThread thread, long count) {
        for (long i = 0; i < count; i++) {
            thread.accept(new RowChange(ChangeType.INSERT, null, null, null, null, null, 0, i, i, false), EVENT_SIZE);
        }
    }

    private static void assertNextAre(DecodingThread thread, int count) {
        for (long i = 0; i < count; i++) {
            assertThat(thread.poll()).extracting(ChangeEvent::index).isEqualTo(i);
        }
    }
}
