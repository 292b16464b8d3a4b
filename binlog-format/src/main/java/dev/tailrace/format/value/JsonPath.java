package dev.tailrace.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The paths in logged edits, as the server prints them: {@code $.a[3]."b c"[last-1]}. They have no wildcards. */
final class JsonPath {
    private static final JsonFactory QUOTED_KEYS = new JsonFactory();
    private static final Pattern STEP = Pattern.compile(
            "\\.(?<quoted>\"(?:[^\"\\\\]++|\\\\.)*+\")|\\.(?<bare>[^.\\[\"]++)|\\[(?<last>last-?)?(?<index>\\d{0,10})]");

    /** @param key in UTF-8; null for a step into an array */
    record Step(@Nullable ByteReader key, long index, boolean fromEnd) {
        long indexIn(int size) {
            return fromEnd ? size - 1 - index : index;
        }
    }

    private JsonPath() {}

    static List<Step> parse(String path) {
        if (!path.startsWith("$")) {
            throw malformed();
        }
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        for (int at = 1; at < path.length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt() || steps.size() == JsonNode.MAX_DEPTH) {
                throw malformed();
            }
            String index = step.group("index");
            if (index != null) {
                steps.add(new Step(null, index.isEmpty() ? 0 : Long.parseLong(index), step.group("last") != null));
            } else {
                String key = step.group("bare") != null ? step.group("bare") : unquote(step.group("quoted"));
                steps.add(new Step(new ByteReader(key.getBytes(UTF_8)), 0, false));
            }
        }
        return steps;
    }

    private static String unquote(String quoted) {
        try (JsonParser parser = QUOTED_KEYS.createParser(quoted)) {
            return parser.nextTextValue();
        } catch (IOException e) {
            throw malformed();
        }
    }

    private static DecodeException malformed() {
        return ValueReader.damaged("a JSON edit has a malformed path");
    }
}
