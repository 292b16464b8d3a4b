package dev.tailrace.launcher.migrate;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What an import printed, which must load as {@code tailrace run} would load it. */
record Imported(String text, Config keys, SinkConfiguration.Changes sink) {

    static Imported of(String text, Path folder) throws IOException {
        String filled = text.replace("${HTTP_URL}", "\"https://127.0.0.1/hook\"")
                .replace("${KAFKA_BOOTSTRAP_SERVERS}", "\"127.0.0.1:9092\"")
                .replace(
                        "${KAFKA_SASL_JAAS_CONFIG}",
                        "\"org.apache.kafka.common.security.plain.PlainLoginModule required;\"")
                .replaceAll("\\$\\{([A-Z_]+)}", "\"value-of-$1-value-of-$1\"");
        Configuration loaded = Configuration.load(Files.writeString(folder.resolve("tailrace.conf"), filled));
        return new Imported(
                text,
                ConfigFactory.parseString(filled.replace("include =", "\"include\" ="))
                        .getConfig("sinks.events"),
                (SinkConfiguration.Changes) loaded.sinks().get(0));
    }

    Map<String, Object> values() {
        return keys.root().unwrapped();
    }

    /** Each as {@code key=value} pairs in the order of their keys. */
    List<String> rules() {
        return keys.getObjectList("rules").stream()
                .map(rule -> new TreeMap<>(rule.unwrapped()).toString())
                .toList();
    }

    /** As one line. */
    String comments() {
        return text.replaceAll("\\s*\n\\s*#\\s*", " ");
    }
}
