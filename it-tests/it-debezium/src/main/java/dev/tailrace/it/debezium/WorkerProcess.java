package dev.tailrace.it.debezium;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.StringJoiner;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.SimpleHeaderConverter;
import org.apache.kafka.connect.storage.StringConverter;
import org.jspecify.annotations.Nullable;

/**
 * Prints each record after its transforms, as a Connect worker would send it with its default header converter and
 * {@link StringConverter}. Bytes pass as they are. The fields of a line are set apart by {@code " | "}.
 */
public final class WorkerProcess {
    private static final PrintStream OUT = new PrintStream(System.out, true, UTF_8);

    private WorkerProcess() {}

    public static void main(String[] arguments) throws IOException {
        Properties settings = new Properties();
        settings.load(new StringReader(Files.readString(Path.of("debezium.properties"))));
        DebeziumEngine.create(Connect.class)
                .using(settings)
                .notifying(event -> print(event.value()))
                .build()
                .run();
    }

    private static void print(SourceRecord record) {
        StringJoiner headers = new StringJoiner(",");
        for (Header header : record.headers()) {
            byte[] value = new SimpleHeaderConverter()
                    .fromConnectHeader(record.topic(), header.key(), header.schema(), header.value());
            headers.add(header.key() + "=" + text(value));
        }
        OUT.println(String.join(
                " | ",
                record.topic(),
                String.valueOf(record.timestamp()),
                convert(record.keySchema(), record.key()),
                headers.toString(),
                convert(record.valueSchema(), record.value())));
    }

    private static String convert(@Nullable Schema schema, @Nullable Object value) {
        return text(
                value instanceof ByteBuffer bytes
                        ? Utils.toArray(bytes)
                        : new StringConverter().fromConnectData("", schema, value));
    }

    private static String text(byte @Nullable [] bytes) {
        return bytes == null ? "null" : new String(bytes, UTF_8);
    }
}
