package dev.tailrace.connect.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.config.ConfigValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidationTest {
    private final Map<String, String> given = new HashMap<>(Map.of(
            "name", "shop",
            "source.hosts", "db1, [::1]:3307",
            "source.user", "cdc",
            "source.password", " secret ",
            "topic.prefix", "shop",
            "topic.creation.default.partitions", "1",
            "checkpoint.kafka.bootstrap.servers", "kafka:9092",
            "checkpoint.kafka.security.protocol", "SSL"));

    @Test
    void theLeastConfigurationVerifiesTheServerAndKeepsThePasswordAsTyped() {
        assertThat(errors()).isEmpty();
        ConnectorSettings settings = new ConnectorSettings(given);

        assertThat(settings.servers().members())
                .extracting(ServerSettings::address)
                .containsExactly("db1:3306", "[::1]:3307");
        assertThat(settings.servers().members()).allSatisfy(server -> {
            assertThat(server.tls().mode()).isEqualTo(TlsSettings.Mode.VERIFY_IDENTITY);
            assertThat(server.login().password()).isEqualTo(" secret ");
        });
        assertThat(settings.checkpoint().topic()).isEqualTo("__tailrace.shop");
        assertThat(settings.checkpoint().clients()).containsOnlyKeys("bootstrap.servers", "security.protocol");
    }

    @Test
    void everyMissingKeyIsReportedAtOnce() {
        given.clear();

        assertThat(errors())
                .containsOnlyKeys("source.hosts", "source.user", "topic.prefix", "checkpoint.kafka.bootstrap.servers");
    }

    @ParameterizedTest
    @CsvSource({
        "source.hosts, db1:99999, HOST:PORT",
        "source.hosts, '', at least one",
        "source.server-id, 0, from 1 to",
        "source.tls.mode, strict, VERIFY-IDENTITY",
        "source.tls.ca, ca.pem, absolute path",
        "source.tls.fingerprint, AB:CD, 64 hexadecimal digits",
        "source.tls.fingerprint, '', List the certificates",
        "source.read-timeout.ms, 1000, longer than",
        "source.read-timeout, 15 s, source.read-timeout.ms",
        "include, shop\\..*, The only wildcard",
        "include, '', Name some tables",
        "excludes, shop.secrets, Write exclude",
        "unsigned.bigint, precise, Write unsigned-bigint",
        "start, position 4, not a position",
        "ready-json, true, ByteArrayConverter",
        "partial-images, omit, schemas.enable = false",
        "unfit-values, null, stop or string",
        "topic.prefix, my shop, letters",
        "table.excludes, shop.secrets, keep data out",
        "gtid.source.excludes, 1, whichever server",
        "column.exclude.list, .*password.*, each column in full",
        "rules.users.drop, password, rules.users.table",
        "rules.users.table, users, database.table",
        "rule.users.table, shop.users, rules.NAME"
    })
    void aFaultIsReportedUnderItsKeyWithTheRemedy(String key, String value, String remedy) {
        given.put(key, value);

        assertThat(errors()).containsOnlyKeys(key);
        assertThat(errors().get(key)).containsIgnoringCase(remedy);
    }

    @Test
    void eachKeyOfARuleIsCheckedAndHashingNeedsItsKey() {
        given.putAll(Map.of(
                "rules.a.table", "shop.users",
                "rules.a.hash", "email, phone",
                "rules.a.dorp", "password",
                "rules.a.where", "id IN (1,",
                "rules.a.truncate.bio", "some",
                "rules.a.operations", "insert, Delete"));

        assertThat(errors()).containsOnlyKeys("rules.a.dorp", "rules.a.where", "rules.a.truncate.bio", "hash-key");
    }

    @Test
    void readyJsonRefusesWhatWouldNeedFieldsOrGiveOtherBytes() {
        given.putAll(Map.of(
                "ready-json", "TRUE",
                "value.converter", "org.apache.kafka.connect.converters.ByteArrayConverter",
                "transforms", "route",
                "transforms.route.type", "org.apache.kafka.connect.transforms.RegexRouter"));
        assertThat(errors()).isEmpty();

        given.putAll(Map.of(
                "transforms", "route, mask",
                "transforms.mask.type", "org.apache.kafka.connect.transforms.MaskField$Value",
                "value.converter.decimal.format", "NUMERIC",
                "unfit-values", "string"));

        assertThat(errors()).containsOnlyKeys("ready-json", "value.converter.decimal.format", "unfit-values");
        assertThat(errors().get("ready-json")).contains("transform mask", "rules");
    }

    @Test
    void fingerprintsArePinnedUnlessTheModeCouldDoWithoutTls() {
        given.put("source.tls.fingerprint", "ab".repeat(32) + ", " + "CD:".repeat(31) + "CD");
        assertThat(errors()).isEmpty();
        assertThat(new ConnectorSettings(given).servers().members().get(0).tls().fingerprints())
                .extracting(Object::toString)
                .containsExactly("AB:".repeat(31) + "AB", "CD:".repeat(31) + "CD");

        given.put("source.tls.mode", "preferred");

        assertThat(errors()).containsOnlyKeys("source.tls.fingerprint");
    }

    @Test
    void aCertificateNeedsItsKey() {
        given.put("source.tls.certificate", "/etc/tailrace/client.pem");

        assertThat(errors()).containsOnlyKeys("source.tls.key");
    }

    @Test
    void noSecretIsEchoedEvenUnderAWrongKey() {
        given.put("source.pasword", "secret");
        given.put("checkpoint.kafka.sasl.jaas.config", "secret");

        assertThat(errors()).containsOnlyKeys("source.pasword");
        assertThat(Validation.of(given).configValues().toString()).doesNotContain("secret");
        assertThat(new ConnectorSettings(given).checkpoint().toString()).doesNotContain("secret");
    }

    private Map<String, String> errors() {
        return Validation.of(given).configValues().stream()
                .filter(value -> !value.errorMessages().isEmpty())
                .collect(Collectors.toMap(
                        ConfigValue::name, value -> value.errorMessages().toString()));
    }
}
