package dev.tailrace.sink.kafka.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.table.TableName;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoredStateTest {
    private final StoredState state = new StoredState();

    @Test
    void recordsOfTheFirstFormatStayReadable() {
        add("id/1/claim/0/", "p");
        add("id/1/entry/1/table/a/b", " two");
        add("id/1/entry/0/table/a/b", "one");
        add("id/1/topic/0/t", "a\0b");
        add("id.other/1/entry/0/theirs", "x");
        add("id/1/stamp/0/", "p/0");

        assertThat(state.keys()).containsExactly("table/a/b");
        assertThat(state.get("table/a/b")).asString(UTF_8).isEqualTo("one two");
        assertThat(state.topicOwners()).isEqualTo(Map.of("t", new TableName("a", "b")));
        assertThat(List.of(state.claim(), state.stamp())).containsExactly("p", "p/0");
    }

    @Test
    void aCommitThatWasReadInPartDoesNotCount() {
        add("id/1/entry/0/position", "old");
        add("id/1/stamp/0/", "p/0");
        add("id/1/entry/0/position", "new");

        assertThat(state.get("position")).asString(UTF_8).isEqualTo("old");
    }

    @Test
    void aValueThatLacksAPartIsRefused() {
        add("id/1/entry/1/headless", "tail");
        add("id/1/entry/0/tailless", "x".repeat(StateWriter.PART_BYTES));
        add("id/1/stamp/0/", "p/0");

        assertThatThrownBy(() -> state.get("headless")).hasMessageContaining("lost a part");
        assertThatThrownBy(() -> state.get("tailless")).hasMessageContaining("lost a part");
    }

    @Test
    void aLaterFormatIsRefused() {
        assertThatThrownBy(() -> add("id/2/entry/0/position", "")).hasMessageContaining("unknown format");
    }

    private void add(String key, String value) {
        StateKey parsed = StateKey.parse("id", key.getBytes(UTF_8));
        if (parsed != null) {
            state.add(parsed, value.getBytes(UTF_8));
        }
    }
}
