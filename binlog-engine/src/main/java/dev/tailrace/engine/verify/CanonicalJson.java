package dev.tailrace.engine.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;

/** One spelling for JSON documents that mean the same, since each server orders members and prints numbers its own way. */
final class CanonicalJson {
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .maxNameLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private CanonicalJson() {}

    /** Text that is not JSON stays as it is. */
    static byte[] of(byte[] utf8, int offset, int length) {
        try {
            StringBuilder spelling = new StringBuilder();
            spell(JSON.readTree(utf8, offset, length), spelling);
            return spelling.toString().getBytes(UTF_8);
        } catch (IOException notJson) {
            return Arrays.copyOfRange(utf8, offset, offset + length);
        }
    }

    private static void spell(JsonNode node, StringBuilder out) {
        if (node.isObject()) {
            out.append('{');
            node.properties().stream().sorted(Map.Entry.comparingByKey()).forEach(member -> {
                out.append(member.getKey().length()).append('"').append(member.getKey());
                spell(member.getValue(), out);
            });
            out.append('}');
        } else if (node.isArray()) {
            out.append('[');
            node.forEach(element -> spell(element, out));
            out.append(']');
        } else if (node.isTextual()) {
            out.append(node.textValue().length()).append('"').append(node.textValue());
        } else {
            out.append(node.isNumber() ? node.decimalValue().stripTrailingZeros() : node.asText())
                    .append(',');
        }
    }
}
