package dev.tailrace.sink.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.MapSettings;
import dev.tailrace.domain.error.ConfigurationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaSettingsTest {
    private final Map<String, Object> settings =
            new HashMap<>(Map.of("bootstrap-servers", "127.0.0.1:9092", "server-name", "db1"));

    @Test
    void twoSinksOrTwoSourcesNeverShareAnId() {
        String first = read("a.b").transactionalId();
        settings.put("server-name", "db1.a");

        assertThat(List.of(first, read("b").transactionalId(), read("c").transactionalId()))
                .doesNotHaveDuplicates();
    }

    @Test
    void aStandbyNeedsTheCheckpointInKafka() {
        settings.putAll(Map.of("standby", true, "delivery", "at-least-once"));

        assertRefused("standby", "exactly-once");
    }

    @Test
    void theSourceMustBeNamed() {
        settings.remove("server-name");

        assertRefused("server-name is required");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bootstrap-servers | kafka1                  | hosts with ports
            bootstrap-servers | PLAINTEXT://kafka1:9092 | hosts with ports
            server-name       | a/b                     | must be at most 249
            topic             | {db}.{table}            | may have {server}, {database} and {table}
            state-topic       | db1                     | also a topic for events
            """)
    void aWrongValueIsRefusedWithTheRule(String key, String value, String rule) {
        settings.put(key, value);

        assertRefused(key, rule);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            acks                                  | 1     | must be all
            enable.idempotence                    | FALSE | must be true
            partitioner.ignore.keys               | true  | must be false
            partitioner.class                     | org.apache.kafka.clients.producer.RoundRobinPartitioner | one key
            transactional.id                      | mine  | Use transactional-id
            retries                               | 0     | non-zero
            max.in.flight.requests.per.connection | 6     | at most 5
            linger.ms                             | soon  | Not a number
            lingr.ms                              | 5     | is not a setting
            """)
    void aProducerSettingThatIsWrongOrWouldBreakThePromiseIsRefused(String key, String value, String why) {
        settings.put("producer", Map.of(key, value));

        assertRefused(key, why);
    }

    @Test
    void aLoginThatCannotBeParsedIsNotQuoted() {
        settings.put("producer", Map.of("sasl.jaas.config", "Module required password=\"a\"hunter2\";"));

        assertThatThrownBy(() -> read("out"))
                .hasMessageContaining("sasl.jaas.config")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    private void assertRefused(String... words) {
        assertThatThrownBy(() -> read("out"))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(words);
    }

    private KafkaSettings read(String name) {
        return KafkaSettings.from(name, new MapSettings(settings));
    }
}
