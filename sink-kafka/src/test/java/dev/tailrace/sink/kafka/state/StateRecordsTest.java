package dev.tailrace.sink.kafka.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.kafka.ValueSplitter;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StateRecordsTest {
    private final StateRecords state = new StateRecords("state");

    @Test
    void recordsOfTheFirstFormatStayReadable() {
        add("1/claim/0/", "p");
        String full = "x".repeat(ValueSplitter.PART_BYTES);
        add("1/entry/1/table/a/b", " two");
        add("1/entry/0/table/a/b", full);
        add("1/topic/0/t", "a\0b");
        add("1/stamp/0/", "p/0");

        assertThat(state.checkpoint().keys()).containsExactly("table/a/b");
        assertThat(state.checkpoint().get("table/a/b")).asString(UTF_8).isEqualTo(full + " two");
        assertThat(state.topicOwners()).isEqualTo(Map.of("t", new TableName("a", "b")));
        assertThat(state.stamp()).isEqualTo("p/0");
    }

    @Test
    void aCommitThatWasReadInPartDoesNotCount() {
        add("1/entry/0/position", "old");
        add("1/stamp/0/", "p/0");
        add("1/entry/0/position", "new");

        assertThat(state.checkpoint().get("position")).asString(UTF_8).isEqualTo("old");
    }

    @Test
    void aValueThatLacksAPartIsRefused() {
        add("1/entry/1/headless", "tail");
        add("1/entry/0/tailless", "x".repeat(ValueSplitter.PART_BYTES));
        add("1/stamp/0/", "p/0");

        assertThatThrownBy(() -> state.checkpoint().get("headless")).hasMessageContaining("lost a part");
        assertThatThrownBy(() -> state.checkpoint().get("tailless")).hasMessageContaining("lost a part");
    }

    @Test
    void aLaterFormatIsRefused() {
        assertThatThrownBy(() -> add("2/entry/0/position", "")).hasMessageContaining("unknown format");
    }

    private void add(String key, String value) {
        state.add(key, value.getBytes(UTF_8));
    }
}
