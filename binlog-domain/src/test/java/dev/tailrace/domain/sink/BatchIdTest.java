package dev.tailrace.domain.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchIdTest {
    private record Plain(List<ChangeEvent> events, List<CheckpointEntry> checkpoint) implements Batch {}

    @Test
    void aRepeatHasTheSameIdAndAnEqualBatchHasAnother() {
        Batch batch = new Plain(List.of(), List.of());
        Batch equal = new Plain(List.of(), List.of());

        assertThat(batch.id())
                .isEqualTo(batch.id())
                .hasSameHashCodeAs(batch.id())
                .isNotEqualTo(equal.id());
        assertThat(batch).isEqualTo(equal);
    }
}
