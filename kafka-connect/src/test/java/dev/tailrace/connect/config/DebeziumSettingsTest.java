package dev.tailrace.connect.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebeziumSettingsTest {
    private final Map<String, String> given = new HashMap<>();

    DebeziumSettingsTest() {
        """
        name=shop
        tasks.max=1
        database.hostname=db1
        database.port=3307
        database.user=cdc
        database.password= hunter2
        database.server.id=184054
        database.connectionTimeZone=UTC
        topic.prefix=live
        database.include.list=shop
        table.exclude.list=shop.tmp_.*
        column.exclude.list=shop.users.password
        column.truncate.to.20.chars=shop.users.bio
        schema.history.internal.kafka.bootstrap.servers=k1:9092,k2:9092
        schema.history.internal.kafka.topic=history
        schema.history.internal.producer.sasl.jaas.config=hunter2
        source.struct.version=v2
        snapshot.mode=when_needed
        snapshot.locking.mode=none
        decimal.handling.mode=double
        heartbeat.interval.ms=5000
        tombstones.on.delete=false
        signal.data.collection=shop.signals
        transforms=unwrap
        transforms.unwrap.type=io.debezium.transforms.ExtractNewRecordState
        value.converter=io.confluent.connect.avro.AvroConverter
        value.converter.schema.registry.url=http://registry""".lines().map(line -> line.split("=", 2)).forEach(pair -> given.put(pair[0], pair[1]));
    }

    @Test
    void aTypicalConnectorNeedsOnlyAnotherClass() {
        assertThat(errors()).isEmpty();
        assertThat(Validation.of(given).configValues().toString()).doesNotContain("hunter2");
        ConnectorSettings settings = new ConnectorSettings(given);

        ServerSettings server = settings.servers().members().get(0);
        assertThat(server.address()).isEqualTo("db1:3307");
        assertThat(server.login().password()).isEqualTo(" hunter2");
        assertThat(server.tls().mode()).isEqualTo(TlsSettings.Mode.PREFERRED);
        assertThat(settings.checkpoint().clients())
                .isEqualTo(Map.of("bootstrap.servers", "k1:9092,k2:9092", "sasl.jaas.config", "hunter2"));
        assertThat(settings.selection().tables().admits(new TableName("shop", "users")))
                .isTrue();
        assertThat(settings.selection().tables().admits(new TableName("shop", "tmp_1")))
                .isFalse();
        assertThat(settings.selection().tables().admits(new TableName("ſhop", "users")))
                .isFalse();
        assertThat(settings.selection().snapshots().whenPurged()).isTrue();
        assertThat(new DebeziumSettings(given).properties())
                .containsAllEntriesOf(Map.of(
                        "rules.debezium-1.table",
                        "?shop.users",
                        "rules.debezium-1.drop",
                        "?password",
                        "rules.debezium-1.truncate.?bio",
                        "20",
                        "decimals",
                        "double",
                        "heartbeat-interval.ms",
                        "5000",
                        "tombstones",
                        "false",
                        "truncates",
                        "false",
                        "column-defaults",
                        "true"));
    }

    @Test
    void everyTranslatedKeyIsOneThatTheConnectorHas() {
        given.putAll(Map.of(
                "time.precision.mode",
                "connect",
                "binary.handling.mode",
                "hex",
                "bigint.unsigned.handling.mode",
                "precise",
                "include.query",
                "true",
                "include.schema.changes",
                "false",
                "provide.transaction.metadata",
                "true",
                "snapshot.max.threads",
                "2",
                "field.name.adjustment.mode",
                "avro",
                "database.allowPublicKeyRetrieval",
                "true"));

        assertThat(errors()).isEmpty();
        assertThat(new DebeziumSettings(given).properties().keySet())
                .filteredOn(key -> !given.containsKey(key) && !key.startsWith(RuleKeys.PREFIX))
                .isSubsetOf(Keys.definition().names());
    }

    @Test
    void itGoesOnFromDebeziumsOffsetUnlessItIsGivenAStart() {
        Map<Map<String, String>, Map<String, ?>> offsets = new HashMap<>();
        assertThat(new ConnectorSettings(given).start(offsets::get)).isEqualTo(new Start.Snapshot());

        offsets.put(Map.of("server", "live"), Map.of("file", "b.000002", "pos", 700L, "gtids", "0-1-9"));
        assertThat(new ConnectorSettings(given).start(offsets::get)).isEqualTo(Start.parse("gtid 0-1-9"));

        offsets.put(
                Map.of("server", "live"),
                Map.of("file", "b.000002", "pos", 700L, "incremental_snapshot_collections", "[{}]"));
        assertThatThrownBy(() -> new ConnectorSettings(given).start(offsets::get))
                .hasMessageContaining("Set start to 'within b.000002:700'");

        given.put("start", "latest");
        assertThat(new ConnectorSettings(given).start(offsets::get)).isEqualTo(new Start.Latest());
    }

    @ParameterizedTest
    @CsvSource({
        "include, other.*, include, is given too",
        "column.mask.hash.SHA-256.with.salt.hunter2, shop.users.email, hash-key, a new secret",
        "column.mask.hash.SHA-256.with.salt.hunter2, shop.users.(, column.mask.hash.SHA-256.with.salt.SALT, not a regular expression",
        "database.ssl.truststore, /etc/trust.jks, source.tls.ca, PEM",
        "topic.delimiter, _, topic.delimiter, RegexRouter"
    })
    void whatItCannotTakeOverIsRefusedAtValidationAndAtTheStart(String key, String value, String under, String remedy) {
        given.put(key, value);

        assertThat(errors()).extracting(ConfigValue::name).containsExactly(under);
        assertThatThrownBy(() -> new ConnectorSettings(given))
                .hasMessageContaining(remedy)
                .hasMessageNotContaining("hunter2");
    }

    private List<ConfigValue> errors() {
        return Validation.of(given).configValues().stream()
                .filter(value -> !value.errorMessages().isEmpty())
                .toList();
    }
}
