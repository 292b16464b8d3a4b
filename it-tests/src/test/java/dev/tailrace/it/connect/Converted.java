package dev.tailrace.it.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.product.Run;
import dev.tailrace.it.support.Unchecked;
import io.apicurio.registry.utils.converter.avro.AvroData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;

/** Reads what a worker wrote as a sink connector would. */
public final class Converted {
    private Converted() {}

    /** The struct in JSON with a schema, after a trip through Avro's bytes that must leave it as it was. */
    public static Struct throughAvro(String json) {
        try (JsonConverter converter = new JsonConverter()) {
            converter.configure(Map.of(), false);
            SchemaAndValue read = converter.toConnectData("topic", json.getBytes(UTF_8));
            SchemaAndValue back = Unchecked.get(() -> viaAvro(read));
            assertThat(converter.fromConnectData("topic", back.schema(), back.value()))
                    .asString(UTF_8)
                    .satisfies(again -> assertThat(Run.JSON.readTree(again).get("payload"))
                            .isEqualTo(Run.JSON.readTree(json).get("payload")));
            return (Struct) read.value();
        }
    }

    /** Each partition's keys, headers and values in order, under the last word of its topic and its number. */
    public static Map<String, List<String>> byPartition(List<ConsumerRecord<String, String>> records) {
        return records.stream()
                .collect(Collectors.groupingBy(
                        record -> record.topic().replaceAll(".*\\.", "") + record.partition(),
                        Collectors.mapping(
                                record ->
                                        record.key() + record.headers() + withoutClock(String.valueOf(record.value())),
                                Collectors.toList())));
    }

    /** A message without the time at which it was made. */
    public static String withoutClock(String json) {
        return json.replaceAll("(?<=\"op\":\".\",)(\"ts_.s\":\\d+,?){3}|\"ts_ms\":\\d+(?=,\"databaseName)", "");
    }

    private static SchemaAndValue viaAvro(SchemaAndValue read) throws IOException {
        AvroData avro = new AvroData(16);
        // As a registry would, which is where names are checked.
        org.apache.avro.Schema schema = new org.apache.avro.Schema.Parser()
                .parse(avro.fromConnectSchema(read.schema()).toString());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
        new GenericDatumWriter<>(schema).write(avro.fromConnectData(read.schema(), read.value()), encoder);
        Object datum = new GenericDatumReader<>(schema)
                .read(null, DecoderFactory.get().binaryDecoder(bytes.toByteArray(), null));
        return avro.toConnectData(schema, datum);
    }
}
