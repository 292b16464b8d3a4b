package dev.tailrace.connect.config;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.Start;
import dev.tailrace.migration.Remark;
import dev.tailrace.migration.Remark.Kind;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.Translation.Setting;
import dev.tailrace.migration.Variable;
import dev.tailrace.migration.debezium.DebeziumKeys;
import dev.tailrace.migration.debezium.DebeziumOffset;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds our own keys for those of Debezium's in a configuration. Where both are given ours wins, except for a filter. */
final class DebeziumSettings {
    private static final Logger LOG = LoggerFactory.getLogger(DebeziumSettings.class);

    private final DebeziumKeys keys;
    private final Translation translation;
    private final Map<String, String> properties;

    DebeziumSettings(Map<String, String> given) {
        keys = new DebeziumKeys(given);
        translation = keys.forConnector();
        properties = new HashMap<>(given);
        Map<String, Setting> source = new HashMap<>(translation.source());
        Setting host = source.remove("host");
        Setting port = source.remove("port");
        if (host != null) {
            String name = text(host.value());
            put(
                    Keys.HOSTS,
                    (name.contains(":") ? "[" + name + "]" : name) + (port == null ? "" : ":" + text(port.value())));
        }
        source.forEach((key, setting) -> put("source." + key, setting.value()));
        translation.sink().forEach((key, setting) -> put(connectorKey(key, setting.value()), setting.value()));
        int number = 0;
        for (Map<String, Object> rule : translation.rules()) {
            // A name that none of the user's rules has, since their keys would mix.
            String prefix;
            do {
                prefix = RuleKeys.PREFIX + "debezium-" + ++number + ".";
            } while (given.containsKey(prefix + "table"));
            putAll(prefix, rule);
        }
    }

    /** The given ones, and ours for Debezium's. */
    Map<String, String> properties() {
        return properties;
    }

    /** A connector has no place for a comment, so what a printed configuration only names is refused. */
    void check(BiConsumer<String, String> refusal) {
        translation
                .remarks(Kind.FAULT)
                .forEach(fault -> refusal.accept(Remark.withoutSecret(fault.key()), fault.text()));
        translation
                .remarks(Kind.MISSING)
                .forEach(missing -> refusal.accept(missing.key(), missing.text() + " Remove the key to accept that."));
    }

    boolean knows(String key) {
        return keys.knows(key);
    }

    void logDifferences() {
        translation.remarks(Kind.CHANGED).forEach(remark -> LOG.warn("Unlike in Debezium: {}", remark));
    }

    /** Whoever swaps the class of a connector expects it to go on where it was. */
    Start start(@Nullable Map<String, ?> stored) {
        DebeziumOffset offset = stored == null ? null : DebeziumOffset.of(stored);
        Start start = keys.start(offset);
        if (offset != null && offset.inRequestedSnapshot()) {
            throw new ConfigurationException(
                    "Debezium had not finished the snapshot that a signal asked for. Set start to '" + start.toText()
                            + "', and then send a snapshot request for those tables.");
        } else if (offset != null) {
            LOG.info("Going on from the offset that Debezium left: {}", start.toText());
        }
        return start;
    }

    private static String connectorKey(String key, Object value) {
        return switch (key) {
            case "server-name" -> Keys.TOPIC_PREFIX;
            case "bootstrap-servers" -> Keys.CHECKPOINT_CLIENTS + "bootstrap.servers";
            default ->
                value instanceof Duration ? key + ".ms" : key.replaceFirst("^producer\\.", Keys.CHECKPOINT_CLIENTS);
        };
    }

    private void putAll(String prefix, Map<?, ?> values) {
        values.forEach((key, value) -> {
            if (value instanceof Map<?, ?> inner) {
                putAll(prefix + key + ".", inner);
            } else {
                put(prefix + key, value);
            }
        });
    }

    private void put(String key, Object value) {
        if (properties.get(key) != null) {
            if (key.equals(Keys.INCLUDE) || key.equals(Keys.EXCLUDE)) {
                translation.fault(key, "Debezium's " + key + " list is given too. Put all in one of the two.");
            }
        } else if (value instanceof Variable variable && variable.secret() == null) {
            translation.fault(key, "Set it to " + variable.meaning() + ".");
        } else {
            properties.put(key, text(value));
        }
    }

    private static String text(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Object::toString).collect(Collectors.joining(","));
        } else if (value instanceof Duration duration) {
            return String.valueOf(duration.toMillis());
        }
        return String.valueOf(value instanceof Variable variable ? variable.secret() : value);
    }
}
