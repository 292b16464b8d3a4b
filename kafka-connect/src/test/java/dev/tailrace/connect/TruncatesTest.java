package dev.tailrace.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.connect.checkpoint.MemoryTopic;
import dev.tailrace.connect.checkpoint.Offset;
import dev.tailrace.contract.Items;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.error.TransientException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Plays a worker that is given an insert, a TRUNCATE and another insert. */
@Timeout(60)
class TruncatesTest {
    private static final String TOPIC = "tailrace.shop.items";

    private final MemoryTopic checkpoint = new MemoryTopic();
    private final Items items = new Items();
    private final ShuffledLog log = new ShuffledLog(List.of(items.insert(1, "a"), truncate(), items.insert(2, "b")));
    private final Map<String, Integer> partitions = Map.of(TOPIC, 3, "routed", 2);
    private final List<String> sent = new ArrayList<>();
    private Offset committed;
    private int failuresToCome;

    @Test
    void eachPartitionGetsACopyBetweenTheRows() throws InterruptedException {
        run(false, topic -> topic, 5);

        assertThat(sent).containsExactly("c", "t0", "t1", "t2", "c");
    }

    @Test
    void theTopicThatATransformChoseCountsAndAFailedCountRepeatsNothing() throws InterruptedException {
        failuresToCome = 1;

        run(true, topic -> "routed", 4);

        assertThat(sent).containsExactly("c", "t0", "t1", "c");
    }

    @Test
    void oneThatATransformDropsHoldsNothingUp() throws InterruptedException {
        run(true, topic -> null, 3);

        assertThat(sent).containsExactly("c", "t0", "c");
    }

    @Test
    void aStopAmidTheCopiesRepeatsThemButNoRow() throws InterruptedException {
        run(true, topic -> topic, 3);
        run(true, topic -> topic, 7);

        assertThat(sent).containsExactly("c", "t0", "t1", "t0", "t1", "t2", "c");
    }

    /** @param route gives the topic after the transforms, or null to drop the record */
    private void run(boolean transformed, UnaryOperator<String> route, int total) throws InterruptedException {
        try (RunningStream stream = new RunningStream(
                "test",
                log,
                checkpoint.open(committed),
                LeastSettings.messages("truncates=true"),
                new Truncates(this::count, transformed))) {
            while (sent.size() < total) {
                List<SourceRecord> polled = stream.poll();
                for (int i = 0; polled != null && i < polled.size() && sent.size() < total; i++) {
                    SourceRecord record = polled.get(i);
                    sent.add(((Struct) record.value()).getString("op")
                            + (record.kafkaPartition() == null ? "" : record.kafkaPartition()));
                    committed = Offset.parse(record.sourceOffset());
                    stream.report(record, route.apply(record.topic()));
                }
            }
        }
    }

    private int count(String topic, boolean exists) {
        if (failuresToCome-- > 0) {
            throw new TransientException("No answer.");
        }
        return partitions.get(topic);
    }

    private StatementChange truncate() {
        return new StatementChange(
                ChangeType.TRUNCATE,
                "shop",
                "items",
                "TRUNCATE items",
                Items.TABLE,
                StatementContext.NONE,
                items.alter().transaction(),
                0,
                0,
                true);
    }
}
