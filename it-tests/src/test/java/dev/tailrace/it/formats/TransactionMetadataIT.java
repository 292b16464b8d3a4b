package dev.tailrace.it.formats;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.log.Changes;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.KafkaReader;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Unchecked;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

class TransactionMetadataIT {
    private static final int ROWS = 200_000;

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(MARIADB)
    @InLongRound(MARIADB)
    void kafkaHasEachNumberOnceAfterAKillInsideATransactionAndThenOutlivesAPurge(ServerKind kind) {
        KafkaBroker broker = KafkaBroker.shared();
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase();
                KafkaReader rows = broker.reader("numbered." + database.name() + ".t");
                KafkaReader markers = broker.reader("numbered.transaction");
                KafkaReader heartbeats = broker.reader("__debezium-heartbeat.numbered")) {
            database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
            tailrace.configure(server, """
                    sinks.out {
                      type = kafka, bootstrap-servers = "%s", server-name = numbered, include = "%s.*", format = debezium
                      transaction-metadata = true, heartbeat-interval = 1 s, snapshot-when-purged = true
                      max-bytes-in-flight = 256 KiB, new-topics.partitions = 1, producer.transaction.timeout.ms = 3000
                    }""".formatted(broker.address(), database.name()))
                    .catchUp();
            Run killed = tailrace.follow();
            heartbeats.await(2);
            database.execute("INSERT INTO t SELECT seq FROM seq_1_to_" + ROWS);
            rows.await(1);
            killed.kill();
            assertThat(values(markers, 1))
                    .as("The kill came inside the transaction")
                    .hasSize(1);
            tailrace.catchUp();

            assertThat(values(rows, ROWS))
                    .map(row -> row.at("/transaction/total_order").asInt())
                    .isEqualTo(IntStream.rangeClosed(1, ROWS).boxed().toList());
            assertThat(values(markers, 2))
                    .map(marker -> marker.get("status").asText() + " " + marker.get("event_count"))
                    .containsExactly("BEGIN null", "END " + ROWS);

            database.execute("DELETE FROM t WHERE id > 1");
            Changes.purgeAll(server);
            assertThat(tailrace.catchUp().stderr()).contains("event=starting_over");
            database.execute("INSERT INTO t VALUES (2)");
            tailrace.catchUp();

            assertThat(values(rows, ROWS + 2).stream().skip(ROWS))
                    .map(row -> row.get("op").asText() + row.at("/after/id"))
                    .containsExactly("r1", "c2");
        }
    }

    private static List<JsonNode> values(KafkaReader topic, int atLeast) {
        return topic.await(atLeast).stream()
                .map(record -> Unchecked.get(() -> Run.JSON.readTree(record.value())))
                .toList();
    }
}
