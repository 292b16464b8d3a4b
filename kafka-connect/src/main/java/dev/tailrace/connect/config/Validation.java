package dev.tailrace.connect.config;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.domain.source.TlsSettings;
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
    /** Connect and its distributions put keys of their own among ours, so only an unknown key like ours is a fault. */
    private static final Set<String> OWN_FAMILIES = Set.of("source", "checkpoint", "start", "exclude");

    private final Map<String, ConfigValue> values;

    private Validation(Map<String, String> given) {
        values = new LinkedHashMap<>(Keys.definition().validateAll(given));
    }

    public static Config of(Map<String, String> given) {
        DebeziumSettings debezium = new DebeziumSettings(given);
        Validation validation = new Validation(debezium.properties());
        debezium.check(validation::refuse);
        validation.checkCombinations();
        new Converters(given).check(validation::refuse);
        validation.checkRules(debezium.properties());
        given.keySet().stream().filter(key -> !debezium.knows(key)).forEach(validation::checkIsKnown);
        return new Config(List.copyOf(validation.values.values()));
    }

    private void checkCombinations() {
        if (valid(Keys.READ_TIMEOUT) instanceof Integer timeout && valid(Keys.HEARTBEAT) instanceof Integer heartbeat) {
            SourceSettings.checkTimeouts(
                    Duration.ofMillis(heartbeat),
                    Duration.ofMillis(timeout),
                    (key, problem) -> refuse("source." + key + ".ms", "It " + problem + "."));
        }
        SourceSettings.Refusal tls = (key, problem) -> refuse("source.tls." + key, "It " + problem + ".");
        SourceSettings.checkClientCertificate(valid(Keys.TLS_CERTIFICATE) != null, valid(Keys.TLS_KEY) != null, tls);
        if (valid(Keys.TLS_FINGERPRINT) != null && valid(Keys.TLS_MODE) instanceof String mode) {
            SourceSettings.checkPinning(
                    ConnectorSettings.constant(TlsSettings.Mode.class, mode),
                    valid(Keys.TLS_CA) != null || valid(Keys.TLS_CA_FOLDER) != null,
                    tls);
        }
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
