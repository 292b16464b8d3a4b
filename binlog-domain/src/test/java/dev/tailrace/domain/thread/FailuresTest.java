package dev.tailrace.domain.thread;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void aFailureComesOutOfItsWrappersAsItWas() {
        TransientException outage = new TransientException("Away.");

        assertThatThrownBy(() -> Failures.await(CompletableFuture.failedStage(outage)))
                .isSameAs(outage);
        assertThat(Failures.unchecked(new CompletionException(new CompletionException(outage))))
                .isSameAs(outage);
    }

    @Test
    void runningOutOfMemoryOnAnotherThreadNamesTheRemedy() {
        assertThatThrownBy(() -> Failures.await(CompletableFuture.failedFuture(new OutOfMemoryError("heap"))))
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContaining("-Xmx");
    }
}
