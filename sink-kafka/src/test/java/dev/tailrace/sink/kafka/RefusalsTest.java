package dev.tailrace.sink.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tailrace.contract.Items;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.sink.kafka.cluster.ClientErrors;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Optional;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.UnknownServerException;
import org.junit.jupiter.api.Test;

class RefusalsTest {
    @Test
    void aBrokersRefusalKeepsItsKindAndRemedyButNotItsWords() {
        assertThat(explain(new KafkaException("hunter2", new InvalidRecordException("Rejected {name: hunter2}"))))
                .isExactlyInstanceOf(TailraceException.class)
                .hasMessageContainingAll("db1.shop.items", "InvalidRecordException", "primary key");
        assertThat(explain(new UnknownServerException("Choked on hunter2")))
                .isInstanceOf(TransientException.class)
                .hasMessageContainingAll("db1.shop.items", "UnknownServerException");
    }

    private static TailraceException explain(Exception cause) {
        RecordSender.Refusal refusal =
                new RecordSender.Refusal(new Items().insert(1, "hunter2"), "db1.shop.items", 99, cause);
        Throwable thrown = catchThrowable(() -> new RejectedEvents(Optional.empty()).leaveOutOrThrow(refusal));
        TailraceException explained = ClientErrors.explain(thrown, "kafka1:9092");

        StringWriter trace = new StringWriter();
        explained.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContain("hunter2");
        return explained;
    }
}
