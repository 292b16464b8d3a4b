package dev.tailrace.connect.config;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.engine.rules.Rule;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The keys {@code rules.NAME.*}. Each name is one rule, with the keys that the configuration file gives a rule. */
final class RuleKeys {
    static final String PREFIX = "rules.";
    private static final String TABLE = "table";
    private static final String TRUNCATE = "truncate.";

    private RuleKeys() {}

    /** @param refusal hears of each wrong key, and why it is wrong */
    static List<Rule> read(Map<String, String> properties, BiConsumer<String, String> refusal) {
        Map<String, Rule> rules = new TreeMap<>();
        new TreeMap<>(properties).forEach((key, value) -> {
            if (key.startsWith(PREFIX)) {
                String[] parts = key.split("\\.", 3);
                try {
                    Rule rule = rules.containsKey(parts[1]) ? rules.get(parts[1]) : begin(properties, parts[1]);
                    rules.put(
                            parts[1],
                            with(
                                    rule,
                                    parts.length < 3 ? "" : parts[2],
                                    Objects.toString(value, "").strip()));
                } catch (ConfigurationException e) {
                    refusal.accept(key, String.valueOf(e.getMessage()));
                }
            }
        });
        return List.copyOf(rules.values());
    }

    private static Rule begin(Map<String, String> properties, String name) {
        String pattern = properties.get(PREFIX + name + "." + TABLE);
        if (pattern == null) {
            throw new ConfigurationException("Its rule names no table. Add " + PREFIX + name + "." + TABLE + ".");
        }
        return Rule.table(pattern);
    }

    private static Rule with(Rule rule, String key, String value) {
        if (key.startsWith(TRUNCATE)) {
            if (!value.matches("\\d{1,9}")) {
                throw new ConfigurationException("It must be the number of characters to keep.");
            }
            return rule.truncate(key.substring(TRUNCATE.length()), Integer.parseInt(value));
        }
        String[] list = value.isEmpty() ? new String[0] : value.split(",");
        return switch (key) {
            case TABLE -> rule;
            case "keep" -> rule.keep(list);
            case "drop" -> rule.drop(list);
            case "hash" -> rule.hash(list);
            case "blank" -> rule.blank(list);
            case "key" -> rule.key(list);
            case "where" -> rule.where(value);
            case "operations" -> rule.operations(List.of(list));
            case "snapshot" -> flag(value) ? rule : rule.withoutSnapshot();
            case "skip-unchanged" -> flag(value) ? rule.skipUnchanged() : rule;
            default ->
                throw new ConfigurationException(
                        "There is no such key. After rules.NAME come table, keep, drop, hash, blank,"
                                + " truncate.COLUMN, where, operations, snapshot, skip-unchanged and key.");
        };
    }

    private static boolean flag(String value) {
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new ConfigurationException("It must be true or false.");
        }
        return Boolean.parseBoolean(value);
    }
}
