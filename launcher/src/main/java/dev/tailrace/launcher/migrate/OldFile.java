package dev.tailrace.launcher.migrate;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tailrace.domain.error.ConfigurationException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A file of another tool's. Errors quote none of it, since it has passwords. */
final class OldFile {
    static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private static final int MAX_BYTES = 16 << 20;

    private final Path path;
    private final byte[] bytes;

    OldFile(Path path) {
        this.path = path;
        try (InputStream input = Files.newInputStream(path)) {
            bytes = input.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw new ConfigurationException(path + " cannot be read.", e);
        }
        if (bytes.length > MAX_BYTES) {
            throw invalid("is larger than 16 MiB");
        }
    }

    InputStream bytes() {
        return new ByteArrayInputStream(bytes);
    }

    String text() {
        StringWriter text = new StringWriter();
        try (Reader reader = new UnicodeReader(bytes())) {
            reader.transferTo(text);
        } catch (IOException e) {
            throw invalid("is not UTF-8 text. Save it as UTF-8");
        }
        return text.toString();
    }

    JsonNode json() {
        try {
            return JSON.readTree(text());
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation();
            throw invalid("is not valid JSON" + (place == null ? "" : " at line " + place.getLineNr())
                    + ". Check the quotes and commas, and that each backslash is doubled");
        }
    }

    Map<String, String> properties() {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text()));
        } catch (IOException | IllegalArgumentException e) {
            throw invalid("has a \\u without four hexadecimal digits. Double the backslash");
        }
        Map<String, String> keys = new HashMap<>();
        properties.stringPropertyNames().forEach(key -> keys.put(key, properties.getProperty(key)));
        return keys;
    }

    ConfigurationException invalid(String problem) {
        return new ConfigurationException(path + " " + problem + ".");
    }
}
