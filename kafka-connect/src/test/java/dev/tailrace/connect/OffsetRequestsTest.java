package dev.tailrace.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.connect.checkpoint.MemoryTopic;
import dev.tailrace.connect.checkpoint.Offset;
import dev.tailrace.connect.checkpoint.WriteAheadLog;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.checkpoint.ChosenStart;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffsetRequestsTest {
    private final MemoryTopic topic = new MemoryTopic();

    @Test
    void aStartReplacesTheCheckpointAndTheOthersAddToIt() {
        send("start", "earliest");
        send("skip", "0-1-7");
        send("start", " GTID  0-1-42 ");
        send("snapshot", "shop.orders, crm.*");
        assertThat(Skip.in(stored())).isNull();
        send("skip", "0-1-43");

        assertThat(ChosenStart.in(stored())).isEqualTo(new Start.AfterGtids("0-1-42"));
        assertThat(Skip.in(stored())).isEqualTo(new Skip("0-1-43"));
        assertThat(topic.open(null).snapshotRequests().waiting().values())
                .singleElement()
                .satisfies(tables -> {
                    assertThat(tables.admits(new TableName("crm", "people"))).isTrue();
                    assertThat(tables.admits(new TableName("shop", "items"))).isFalse();
                });
    }

    @Test
    void aSnapshotRequestThatWasTakenUpIsNotMetAgain() {
        send("start", "latest");
        send("snapshot", "*.*");
        try (WriteAheadLog log = topic.open(null)) {
            log.snapshotRequests().waiting().keySet().forEach(log.snapshotRequests()::forget);
        }

        assertThat(topic.open(null).snapshotRequests().waiting()).isEmpty();
    }

    @Test
    void aResetClearsTheCheckpointButRemovingARequestDoesNot() {
        send("start", "earliest");
        assertThat(OffsetRequests.toEdit(Collections.singletonMap(Map.of("request", "start"), null)))
                .isEmpty();

        OffsetRequests.toEdit(Collections.singletonMap(Offset.PARTITION, null))
                .orElseThrow()
                .applyTo(topic.store());

        assertThat(stored().keys()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "start, yesterday, A start is one of",
        "start, gtid, A start is one of",
        "start, time 2027-01-01 00:00:00, with a zone",
        "skip, binlog.000001, not a position",
        "skip, 0-1-7, no checkpoint",
        "snapshot, orders, not a table pattern",
        "snapshot, '', not a table pattern",
        "rewind, 5, no request 'rewind'"
    })
    void aBadRequestIsRefusedWithItsCause(String request, String value, String cause) {
        assertThatThrownBy(() -> send(request, value))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void anOffsetCannotBeSetByHand() {
        assertThatThrownBy(() -> OffsetRequests.toEdit(Map.of(Offset.PARTITION, Map.of("gtid", "0-1-7"))))
                .hasMessageContaining("\"request\": \"start\"");
    }

    private void send(String request, String value) {
        OffsetRequests.toEdit(Map.of(Map.of("request", request), Map.of("value", value)))
                .orElseThrow()
                .applyTo(topic.store());
    }

    private Checkpoint stored() {
        return topic.open(null).checkpoint();
    }
}
