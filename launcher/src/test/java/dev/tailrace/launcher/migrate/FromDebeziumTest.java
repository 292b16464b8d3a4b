package dev.tailrace.launcher.migrate;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FromDebeziumTest {
    private static final String SECRET = "hunter2";
    private static final String UUID = "3e11fa47-71ca-11e1-9e33-c80aa9429562";
    private static final String TYPICAL = """
                database.server.id=184054
                column.exclude.list=shop.users.password,.*\\.ssn
                column.mask.with.12.chars=shop.cards.number
                column.mask.hash.v2.SHA-256.with.salt.hunter2=shop.users.email
                column.truncate.to.20.chars=shop.users.bio
                message.key.columns=shop.orders:tenant,id
                snapshot.include.collection.list=shop.users,shop.orders
                skipped.operations=d
                decimal.handling.mode=Double
                time.precision.mode=connect
                binary.handling.mode=hex
                provide.transaction.metadata=true
                heartbeat.interval.ms=5000
                include.schema.changes=false
                tombstones.on.delete=false
                key.converter=org.apache.kafka.connect.json.JsonConverter
                key.converter.schemas.enable=false
                value.converter=org.apache.kafka.connect.json.JsonConverter
                value.converter.schemas.enable=false
                topic.creation.default.partitions=6
                topic.creation.default.cleanup.policy=compact
                schema.history.internal.producer.sasl.mechanism=PLAIN
                schema.history.internal.producer.sasl.jaas.config=Login required password="hunter2";
                producer.override.ssl.key.password=hunter2
                notification.enabled.channels=sink
                transforms=route
                transforms.route.type=org.apache.kafka.connect.transforms.RegexRouter
                transforms.route.regex=live\\.shop\\.(.*)
                transforms.route.replacement=cdc-$1""";

    private final Map<String, String> keys = new TreeMap<>(Map.of(
            "connector.class", "io.debezium.connector.mysql.MySqlConnector",
            "database.hostname", "db1",
            "database.port", "3307",
            "database.user", "cdc",
            "database.password", SECRET,
            "topic.prefix", "live",
            "table.include.list", "shop.users, shop\\.(orders|cards)",
            "schema.history.internal.kafka.bootstrap.servers", "PLAINTEXT://127.0.0.1:9092"));

    @TempDir
    Path folder;

    @Test
    void aTypicalConnectorIsCarriedOverWithoutItsSecrets() throws IOException {
        add(TYPICAL);

        Imported imported = load(json(), null);

        assertThat(imported.text()).doesNotContain(SECRET).contains("password = ${MYSQL_PASSWORD}");
        assertThat(imported.sink().servers().members().get(0).address()).isEqualTo("db1:3307");
        assertThat(imported.sink().start()).isEqualTo(new Start.Snapshot());
        assertThat(imported.values())
                .containsEntry("include", List.of("?shop.users", "?shop.orders", "?shop.cards"))
                .containsEntry("bootstrap-servers", List.of("127.0.0.1:9092"))
                .containsAllEntriesOf(Map.of(
                        "topic",
                        "cdc-{table}",
                        "decimals",
                        "double",
                        "time-precision",
                        "connect",
                        "binary",
                        "hex",
                        "schema-block",
                        false,
                        "ddl",
                        false,
                        "tombstones",
                        false,
                        "truncates",
                        true,
                        "transaction-metadata",
                        true,
                        "heartbeat-interval",
                        "5000 ms"));
        assertThat(imported.keys().getString("new-topics.config.cleanup.policy"))
                .isEqualTo("compact");
        assertThat(imported.keys().getString("producer.sasl.mechanism")).isEqualTo("PLAIN");
        assertThat(imported.rules())
                .containsExactlyInAnyOrder(
                        "{drop=[?password], hash=[?email], table=?shop.users, truncate={?bio=20}}",
                        "{drop=[?*.ssn, ?ssn], operations=[insert, update, truncate], table=*.*}",
                        "{blank=[?number], snapshot=false, table=?shop.cards}",
                        "{key=[tenant, id], table=?shop.orders}");
        assertThat(imported.comments())
                .contains("Not carried over: - notification.enabled.channels", "Not needed: database.server.id");
    }

    @Test
    void eachFormOfTheSameConnectorGivesTheSameSinkHoweverItWasSaved() throws IOException {
        String yaml = """
                # The cluster comes first.
                kind: KafkaConnect
                ---
                apiVersion: kafka.strimzi.io/v1beta2
                kind: KafkaConnector
                metadata: { name: shop }
                spec:
                  class: io.debezium.connector.mysql.MySqlConnector
                  config:
                """ + lines("    %s: %s").replaceAll(" *connector.class.*\n", "");
        String properties = "name = shop\n" + lines("%s = %s  ").replace("\\", "\\\\");
        String bare = OldFile.JSON.writeValueAsString(keys);
        Map<String, Object> expected = load(json(), null).values();

        for (String text : List.of(json(), bare, "{\"shop\": {\"info\": " + json() + "}}", yaml, properties)) {
            for (byte[] saved : List.of(
                    text.getBytes(UTF_8),
                    ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8),
                    text.getBytes(UTF_16))) {
                String printed = new FromDebezium().translate(Files.write(folder.resolve("saved"), saved), null);
                assertThat(Imported.of(printed, folder).values()).as(text).isEqualTo(expected);
            }
        }
    }

    @Test
    void debeziumServersActiveProfileAndItsSinkAreRead() throws IOException {
        String source = lines("debezium.source.%s=%s").replace("\\", "\\\\") + """
                %prod.debezium.source.column.exclude.list=shop.users.password
                %dev.debezium.source.table.include.list=.*
                debezium.format.schemas.enable=false
                """;

        Imported kafka = load(
                source + "debezium.sink.type=kafka\ndebezium.sink.kafka.producer.bootstrap.servers=127.0.0.1:1", null);
        Imported http =
                load(source + "debezium.sink.type=http\ndebezium.sink.http.url=https://u:hunter2@example.com", null);

        assertThat(kafka.values())
                .containsEntry("bootstrap-servers", List.of("127.0.0.1:1"))
                .containsEntry("schema-block", false);
        assertThat(http.sink().type()).isEqualTo("http");
        assertThat(http.text()).doesNotContain(SECRET);
        assertThat(http.keys().getStringList("include")).hasSize(3);
        assertThat(http.rules()).containsExactly("{drop=[?password], table=?shop.users}");
        assertRefused(source + "debezium.sink.type=kinesis", null, "http, kafka");
    }

    @Test
    void theOutboxRouterBecomesTheSinksOutbox() throws IOException {
        add("""
                table.include.list=shop.outbox
                transforms=outbox
                transforms.outbox.type=io.debezium.transforms.outbox.EventRouter
                transforms.outbox.route.by.field=kind
                transforms.outbox.route.topic.replacement=events.${routedByValue}
                transforms.outbox.table.field.event.payload=body
                transforms.outbox.table.fields.additional.placement=type:header:eventType""");

        Imported imported = load(json(), null);

        assertThat(imported.values())
                .doesNotContainKey("include")
                .containsEntry(
                        "outbox",
                        Map.of(
                                "table",
                                "?shop.outbox",
                                "topic",
                                "events.{route}",
                                "route-column",
                                "kind",
                                "payload-column",
                                "body",
                                "updates",
                                "ignore",
                                "headers",
                                Map.of("eventType", "type")));
        add("table.include.list=shop.bücher");
        assertRefused(json(), null, "transforms.outbox.type: The outbox's name has a letter beyond A to Z");
    }

    @Test
    void aDotOrALettersCaseLetsOutNoMoreThanInDebezium() throws IOException {
        add("table.include.list=shop.bücher");
        assertThat(admitted("Bücher", "BÜCHER")).containsExactly("Bücher");

        add("table.include.list=\ntable.exclude.list=.*\\.secret\ncolumn.truncate.to.3.chars=.*\\.bio");
        assertThat(admitted("secret", "old.secret", "old.orders")).containsExactly("old.orders");
        assertThat(load(json(), null).keys().getConfigList("rules").get(0).getObject("truncate"))
                .containsOnlyKeys("?bio", "?*.bio");
    }

    @Test
    void debeziumServersFiltersAreAlsoReadFromVariablesAndSharedProfiles() throws IOException {
        String settings = lines("debezium.source.%s=%s").replace("\\", "\\\\") + """
                DEBEZIUM_SOURCE_TABLE_INCLUDE_LIST=shop.users
                DEBEZIUM_SINK_TYPE=http
                %staging,prod.debezium.source.column.exclude.list=shop.users.password
                """;

        Imported imported = load(settings, null);

        assertThat(imported.values()).containsEntry("include", List.of("?shop.users"));
        assertThat(imported.rules()).containsExactly("{drop=[?password], table=?shop.users}");
    }

    @Test
    void aListOfColumnsToIncludeKeepsOnlyThose() throws IOException {
        add("column.include.list=shop.users.(id|name),shop\\.orders\\..*,shop.cards.id");

        assertThat(load(json(), null).rules())
                .containsExactly("{keep=[?id, ?name], table=?shop.users}", "{keep=[?id], table=?shop.cards}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            table.include.list=shop\\.log_\\d+ ! table.include.list: 'shop\\.log_\\d+' cannot be translated
            table.include.list=shop\\.(users ! not a regular expression
            table.include.list=bücher\\..* ! table.include.list: A table whose name has characters
            table.include.list=users ! matches no DATABASE.TABLE
            table.include.list=${file:/etc/tables:all} ! placeholder
            table.exclude.list=shop.cards ! together with table.include.list
            table.exlude.list=shop.cards ! table.exlude.list: This key is not known
            Column.Exclude.List=shop.users.password ! This key is not known
            column.exclude.list=.*password.* ! a rule names each column in full
            column.include.list=shop.users.id ! names no column of some tables in shop.orders
            column.include.list=.*\\.größe ! column.include.list: '.*\\.größe' has a letter beyond A to Z
            column.mask.hash.MD5.with.salt.hunter2=.*_id ! with.salt.SALT:
            column.mask.with.chars=shop.cards.number ! This key is not known
            snapshot.select.statement.overrides=shop.users ! your own SELECT
            gtid.source.excludes=3e11.* ! whichever server
            post.processors=reselect ! may mask values
            transforms=mask ! transforms.mask.type: A sink runs no transforms
            value.converter=io.confluent.connect.avro.AvroConverter ! only JSON
            producer.override.interceptor.classes=Encrypting ! could mask or encrypt
            snapshot.mode=recovery ! there is none
            database.hostname=cdc:hunter2@db1 ! one host
            connector.class=io.debezium.connector.postgresql.PostgresConnector ! MySqlConnector
            """)
    void whatCouldLetMoreOutIsAnErrorUnderItsKey(String setting, String message) throws IOException {
        add(setting);

        assertRefused(json(), null, message);
    }

    @Test
    void noErrorOrCommentQuotesAPasswordOfADamagedFile() throws IOException {
        assertRefused(json().replace("\"" + SECRET + "\"", SECRET), null, "not valid JSON at line");
        assertRefused("kind: KafkaConnector\nspec:\n  database.password: \"hunter2\n  a: b", null, "not valid YAML");
        assertRefused("database.password=hunter2", null, "has no connector.class");
        assertThat(load(lines("%s=%s").replace("\\", "\\\\") + SECRET, null).text())
                .doesNotContain(SECRET);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            "event": 2, "row": 1 ! within binlog.000007:3611
            "gtids": "0-1-42,1-2-7" ! gtid 0-1-42,1-2-7
            "gtids": "UUID:1-90" ! gtid UUID:1-90
            "gtids": "UUID:80-90" ! within binlog.000007:3611
            "gtids": "0-1-1" ! within binlog.000007:3611
            "gtids": "0-1-42", "snapshot": "INITIAL" ! snapshot gtid 0-1-42
            "snapshot": true ! snapshot within binlog.000007:3611
            "snapshot": "INITIAL", "snapshot_completed": true ! within binlog.000007:3611
            """)
    void eachFormOfAnOffsetGivesTheStart(String fields, String start) throws IOException {
        String offset = "{\"file\": \"binlog.000007\", \"pos\": 3611, " + fields.replace("UUID", UUID) + "}";
        String key = "[\"shop\",{\"server\":\"live\"}]";
        String ahead = "{\"file\": \"binlog.000009\", \"pos\": 4}";
        List<Path> files = new ArrayList<>();
        for (String text : List.of(
                offset,
                "{\"offsets\": [{\"partition\": {\"server\": \"live\"}, \"offset\": " + offset + "}]}",
                String.join(
                        "\r\n",
                        key + "\t" + ahead,
                        key + "\t" + offset,
                        key.replace("shop", "other") + "\t" + ahead))) {
            files.add(Files.writeString(folder.resolve("offset" + files.size()), text));
        }
        files.add(folder.resolve("offsets.dat"));
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(files.get(3)))) {
            out.writeObject(
                    new HashMap<>(Map.of(("{\"payload\":" + key + "}").getBytes(UTF_8), offset.getBytes(UTF_8))));
        }

        for (Path file : files) {
            assertThat(load(json(), file).sink().start()).isEqualTo(Start.parse(start.replace("UUID", UUID)));
        }
    }

    @Test
    void anOffsetThatIsNotThisConnectorsIsRefused() throws IOException {
        Path file = folder.resolve("offset");
        assertRefused(json(), file, "--offset must name a file");
        assertRefused(
                json(),
                Files.writeString(file, "{\"offsets\": []}"),
                "no offset of Debezium's for the topic prefix 'live'");
        assertRefused(json(), Files.writeString(file, "{\"lsn\": 7}"), "no binlog file and pos");
        assertRefused(
                json(), Files.writeString(file, "[\"other\",{\"server\":\"live\"}] {}"), "of the connectors [other]");
    }

    private List<String> admitted(String... names) throws IOException {
        TableFilter tables = load(json(), null).sink().selection().apply(folder).tables();
        return Stream.of(names)
                .filter(name -> tables.admits(new TableName("shop", name)))
                .toList();
    }

    private void add(String settings) {
        settings.lines().map(line -> line.split("=", 2)).forEach(pair -> keys.put(pair[0], pair[1]));
    }

    private String json() throws IOException {
        return OldFile.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(Map.of("name", "shop", "config", keys));
    }

    private String lines(String form) {
        return keys.entrySet().stream()
                .map(entry -> String.format(form, entry.getKey(), entry.getValue()) + "\n")
                .collect(Collectors.joining());
    }

    private Imported load(String text, @Nullable Path offset) throws IOException {
        Path file = Files.writeString(folder.resolve("connector"), text);
        return Imported.of(new FromDebezium().translate(file, offset == null ? null : offset.toString()), folder);
    }

    private void assertRefused(String text, @Nullable Path offset, String message) {
        assertThatThrownBy(() -> load(text, offset))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining(SECRET);
    }
}
