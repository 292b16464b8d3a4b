package dev.tailrace.it.values;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.connect.config.ConnectorSettings;
import dev.tailrace.connect.record.Message;
import dev.tailrace.connect.record.Messages;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.engine.ChangeFollower;
import dev.tailrace.engine.ChangeSelector;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.connect.Converted;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;

/** The connector's ready JSON, held to the bytes that Kafka's converter makes of its structs. {@code -Dseed} varies it. */
class ReadyJsonIT {
    private static final int TABLES = Integer.getInteger("tables", 6);
    private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";
    private static final String REFUSED = "refused";

    /** Whether with schemas, and the connector's keys. */
    private static final List<String> SETTINGS = List.of(
            "false partial-images=omit",
            "false partial-images=omit time-precision=connect decimals=double binary=hex avro-field-names=true",
            "false partial-images=array time-precision=nanoseconds decimals=string dates=lossy unsigned-bigint=precise",
            "true column-defaults=true",
            "true column-defaults=true time-precision=connect decimals=double dates=lossy unsigned-bigint=precise",
            "true column-defaults=true partial-images=array dates=string unsigned-bigint=precise binary=base64",
            "true time-precision=isostring dates=lossy unsigned-bigint=precise avro-field-names=true truncates=true");

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void everyKeyAndValueHasTheConvertersBytes(Database database) {
        String before = database.server().executedGtids();
        write(database);
        List<ChangeEvent> events;
        try (ChangeFollower follower = ChangeFollower.of(
                        Ports.HOST,
                        database.server().port(),
                        new Login(Server.USER, Server.PASSWORD),
                        TlsSettings.of(TlsSettings.Mode.REQUIRED))
                .select(ChangeSelector.tables(database.name() + ".*"))
                .start(Start.parse("gtid " + before))
                .untilCaughtUp()
                .open()) {
            events = follower.stream().toList();
        }

        for (String line : SETTINGS) {
            List<String> converted = bytesOf(events, line, false);
            List<String> ready = bytesOf(events, line, true);
            assertThat(ready).hasSameSizeAs(converted);
            for (int i = 0; i < ready.size(); i++) {
                assertThat(ready.get(i)).as(line).isEqualTo(converted.get(i));
            }
            assertThat(ready).as(line).filteredOn(REFUSED::equals).hasSizeLessThan(events.size() / 2);
        }
    }

    private static void write(Database database) {
        Random random = new Random(Long.getLong("seed", 1));
        Ledger ledger = new Ledger(database);
        RandomColumns types = new RandomColumns(random, database);
        database.execute(
                """
                CREATE TABLE `1 é` (`k "é` VARCHAR(9) PRIMARY KEY, f FLOAT DEFAULT 1e-5, d DOUBLE DEFAULT 2e23,
                    n DECIMAL(5, 2) DEFAULT -1.5, t VARCHAR(9) DEFAULT 'a\\n/é', b VARBINARY(4) DEFAULT 'a~~', bit BIT DEFAULT 1,
                    day DATE DEFAULT '2027-01-02', at DATETIME DEFAULT CURRENT_TIMESTAMP, e ENUM('😀', 'b') DEFAULT 'b')""",
                "INSERT INTO `1 é` (`k \"é`) VALUES ('😀x😀'), (X'001F7FE280A8')",
                "UPDATE `1 é` SET `k \"é` = '', t = NULL WHERE `k \"é` LIKE '%x%'",
                "TRUNCATE `1 é`");
        AwkwardValues.write(ledger, database, "awkward_");
        for (int i = 0; i < TABLES; i++) {
            ledger.rowImage(i == 0 ? "MINIMAL" : "FULL");
            new RandomTable(ledger, types, random, "random_" + i).insertUpdateAndDelete();
        }
    }

    private static List<String> bytesOf(List<ChangeEvent> events, String line, boolean ready) {
        String[] words = line.split(" ");
        Map<String, String> settings = new HashMap<>(Map.of(
                "name",
                "test",
                "source.hosts",
                Ports.HOST,
                "source.user",
                Server.USER,
                "topic.prefix",
                "my-shop",
                "checkpoint.kafka.bootstrap.servers",
                Ports.HOST + ":1",
                "ready-json",
                Boolean.toString(ready)));
        for (String key : List.of("key.converter", "value.converter")) {
            settings.put(key, ready ? BYTES : JsonConverter.class.getName());
            settings.put(key + ".schemas.enable", words[0]);
        }
        for (int i = 1; i < words.length; i++) {
            settings.put(words[i].split("=")[0], words[i].split("=")[1]);
        }
        Messages messages = new ConnectorSettings(settings).messages();
        List<String> all = new ArrayList<>();
        try (JsonConverter converter = new JsonConverter()) {
            converter.configure(Map.of("schemas.enable", words[0], "replace.null.with.default", false), false);
            for (ChangeEvent event : events) {
                try {
                    for (Message message : messages.of(event)) {
                        SourceRecord record = message.toRecord(Map.of(), Map.of());
                        all.add(text(converter, record.key()) + " " + text(converter, record.value()));
                    }
                } catch (DecodeException e) {
                    all.add(REFUSED);
                }
            }
        }
        return all;
    }

    private static String text(JsonConverter converter, Object data) {
        Object bytes = data instanceof Struct struct ? converter.fromConnectData("", struct.schema(), struct) : data;
        return bytes == null ? "null" : Converted.withoutClock(new String((byte[]) bytes, ISO_8859_1));
    }
}
