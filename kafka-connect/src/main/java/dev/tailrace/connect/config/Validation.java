package dev.tailrace.connect.config;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.SourceSettings;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigValue;
import org.jspecify.annotations.Nullable;

/** Finds every fault of a configuration at once, each under its key. It connects to nothing. */
public final class Validation {
    private static final String DEBEZIUMS = "This is a setting of Debezium's, and would have no effect. ";

    /**
     * Connect and its distributions put keys of their own among ours, so not every unknown one is a fault. These are,
     * by their first word: an ignored filter would publish what it was meant to keep back.
     */
    private static final Map<String, String> DEBEZIUM_FAMILIES = Map.ofEntries(
            Map.entry("database", "Use the keys under source, and include and exclude."),
            Map.entry("table", "Use include and exclude, with patterns such as shop.*."),
            Map.entry("column", "Use rules.NAME.drop, hash, blank or truncate."),
            Map.entry("snapshot", "Use start = snapshot."),
            Map.entry("schema", "The history is kept under checkpoint.topic, and names follow avro-field-names."),
            Map.entry("field", "Use avro-field-names."),
            Map.entry("decimal", "Use decimals."),
            Map.entry("bigint", "Use unsigned-bigint."),
            Map.entry("time", "Use time-precision."),
            Map.entry("binary", "Use binary."),
            Map.entry("message", "Use rules.NAME.key."),
            Map.entry("skipped", "Use truncates, or rules.NAME.operations."),
            Map.entry("include", "Use ddl or original-sql."),
            Map.entry("converters", "Change types with a transform."),
            Map.entry("gtid", "Changes from every source are delivered. Filter them with include and exclude."),
            Map.entry("heartbeat", "Use heartbeat-interval.ms. The position moves without heartbeat records too."),
            Map.entry("provide", "Use transaction-metadata."),
            Map.entry("signal", "Send a snapshot request to the connector's offsets."),
            Map.entry("tombstones", "Use tombstones."));

    private static final Set<String> OWN_FAMILIES = Set.of("source", "checkpoint", "start", "exclude");

    private final Map<String, ConfigValue> values;

    private Validation(Map<String, String> given) {
        values = new LinkedHashMap<>(Keys.definition().validateAll(given));
    }

    public static Config of(Map<String, String> given) {
        Validation validation = new Validation(given);
        validation.checkCombinations();
        validation.checkRules(given);
        new Converters(given).check(validation::refuse);
        given.keySet().forEach(validation::checkIsKnown);
        return new Config(List.copyOf(validation.values.values()));
    }

    private void checkCombinations() {
        if (valid(Keys.READ_TIMEOUT) instanceof Integer timeout && valid(Keys.HEARTBEAT) instanceof Integer heartbeat) {
            SourceSettings.checkTimeouts(
                    Duration.ofMillis(heartbeat),
                    Duration.ofMillis(timeout),
                    (key, problem) -> refuse("source." + key + ".ms", "It " + problem + "."));
        }
        SourceSettings.checkClientCertificate(
                valid(Keys.TLS_CERTIFICATE) != null,
                valid(Keys.TLS_KEY) != null,
                (key, problem) -> refuse("source.tls." + key, "It " + problem + "."));
    }

    private void checkRules(Map<String, String> given) {
        try {
            ConnectorSettings.rules(given, this::refuse);
        } catch (ConfigurationException e) {
            refuse(Keys.HASH_KEY, String.valueOf(e.getMessage()));
        }
    }

    private void checkIsKnown(String key) {
        if (values.containsKey(key) || key.startsWith(RuleKeys.PREFIX) || key.startsWith(Keys.CHECKPOINT_CLIENTS)) {
            return;
        }
        String family = key.split("\\.", 2)[0];
        Set<String> known = Keys.definition().names();
        if (bare(family).equals("rule")) {
            refuse(key, "There is no such key. A rule's keys begin with rules.NAME, as in rules.users.table.");
        } else if (OWN_FAMILIES.contains(family)) {
            refuse(
                    key,
                    "There is no such key. Those that begin the same are "
                            + known.stream()
                                    .filter(name -> name.startsWith(family))
                                    .sorted()
                                    .toList() + ".");
        } else if (DEBEZIUM_FAMILIES.containsKey(family)) {
            refuse(key, DEBEZIUMS + DEBEZIUM_FAMILIES.get(family));
        } else {
            String bare = bare(key);
            known.stream()
                    .filter(name -> bare(name).equals(bare))
                    .forEach(name -> refuse(key, "There is no such key. Write " + name + "."));
        }
    }

    /** Without letter case, separators and a plural's ending. */
    private static String bare(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("[^a-z]|s$", "");
    }

    private @Nullable Object valid(String key) {
        ConfigValue value = requireNonNull(values.get(key));
        return value.errorMessages().isEmpty() ? value.value() : null;
    }

    /** The value of an unknown key is not echoed, since it may be a secret. */
    private void refuse(String key, String problem) {
        values.computeIfAbsent(key, ConfigValue::new).addErrorMessage(key + ": " + problem);
    }
}
