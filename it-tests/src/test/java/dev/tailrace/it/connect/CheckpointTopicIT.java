package dev.tailrace.it.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.connect.TailraceTask;
import dev.tailrace.connect.checkpoint.CheckpointTopic;
import dev.tailrace.connect.checkpoint.ConnectorStore;
import dev.tailrace.connect.checkpoint.TopicAccess;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Await;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;

class CheckpointTopicIT {
    private final KafkaBroker broker = KafkaBroker.shared();
    private final String topic = "checkpoint-" + UUID.randomUUID();

    @Test
    void valuesOfAnySizeOutlastTheirWriterWhichIsFencedWhileOtherConnectorsGoOn() {
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        try (ConnectorStore old = store("shop/1");
                ConnectorStore other = store("shop");
                ConnectorStore next = store("shop/1")) {
            assertThat(old.takeOver()).isEmpty();
            old.commit(Map.of("kept", large, "shrunk", large, "removed", large, "empty", new byte[0]));
            old.commit(Collections.singletonMap("removed", null));
            old.commit(Map.of("shrunk", new byte[] {7}));
            assertThat(other.takeOver()).isEmpty();

            assertThat(next.takeOver())
                    .containsOnlyKeys("kept", "shrunk", "empty")
                    .containsEntry("kept", large)
                    .containsEntry("shrunk", new byte[] {7});
            other.commit(Map.of("its own", new byte[] {1}));
            assertThatThrownBy(() -> commitDespiteOutages(old, Map.of("kept", new byte[] {1})))
                    .hasMessageContaining("has taken over");
        }
    }

    @Test
    void aCommitGoesThroughOnceTheBrokerIsBack() {
        try (ConnectorStore store = store("shop");
                ConnectorStore next = store("shop")) {
            store.takeOver();
            broker.kill();
            try {
                assertThatThrownBy(() -> store.commit(Map.of("a", new byte[] {1})))
                        .isInstanceOf(TransientException.class);
            } finally {
                broker.start();
            }
            commitDespiteOutages(store, Map.of("a", new byte[] {2}));

            assertThat(next.takeOver()).containsOnlyKeys("a").containsEntry("a", new byte[] {2});
        }
    }

    @Test
    void aTopicThatWouldExpireIsRefused() throws Exception {
        try (Admin admin = broker.admin();
                ConnectorStore store = store("shop")) {
            admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();

            assertThatThrownBy(store::takeOver).hasMessageContainingAll("cleanup.policy=delete", "Set it to compact");
        }
    }

    @Test
    void aMalformedLoginIsNotQuoted() {
        Map<String, Object> clients = Map.of(
                "bootstrap.servers",
                broker.address(),
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.jaas.config",
                "Module required hunter2;");
        try (ConnectorStore store = new CheckpointTopic(new TopicAccess(topic, "shop", clients))) {
            assertThatThrownBy(store::takeOver)
                    .hasMessageContaining("sasl.jaas.config")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aTaskThatCannotReadDebeziumsOffsetAsksWhereToStart(Database database) {
        Map<String, String> configuration = Connectors.of(topic, database);
        configuration.put("name", "shop");
        TailraceTask task = new TailraceTask();
        task.initialize(new StoredOffsets(Map.of(Map.of("server", topic), Map.of("gtids", "0-1-42"))));

        assertThatThrownBy(() -> task.start(configuration))
                .hasMessageContainingAll("no binlog file and pos", "set start");
    }

    private ConnectorStore store(String connector) {
        return new CheckpointTopic(new TopicAccess(
                topic, connector, Map.of("bootstrap.servers", broker.address(), "max.block.ms", 10_000)));
    }

    private static void commitDespiteOutages(ConnectorStore store, Map<String, byte[]> changes) {
        Await.until("a commit", () -> {
            try {
                store.commit(changes);
                return true;
            } catch (TransientException again) {
                return false;
            }
        });
    }
}
