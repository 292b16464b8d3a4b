package dev.tailrace.migration.debezium;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the properties of Debezium Server the names that a connector has for them. Its sink's keys stay as they are. */
final class ServerProperties {
    static final String SINK = "debezium.sink.";

    private static final String JSON_CONVERTER = "org.apache.kafka.connect.json.JsonConverter";
    private static final String PROFILE = "quarkus.profile";
    private static final Pattern PROFILED = Pattern.compile("%([^.]+)\\.(.+)");

    private ServerProperties() {}

    static boolean isOne(Map<String, String> given) {
        return given.keySet().stream().anyMatch(key -> key.matches("(%.*\\.)?debezium\\.s(ource|ink)\\..*"));
    }

    static Map<String, String> asConnector(Map<String, String> given) {
        Map<String, String> active = active(given);
        Map<String, String> keys = new HashMap<>();
        rename(active, "quarkus.debezium.", "", keys);
        rename(active, "debezium.source.", "", keys);
        rename(active, "debezium.transforms", "transforms", keys);
        rename(active, "debezium.predicates", "predicates", keys);
        rename(active, SINK, SINK, keys);
        for (String side : List.of("key", "value")) {
            String converter = side + ".converter";
            String format =
                    active.getOrDefault("debezium.format." + side, "json").strip();
            keys.put(converter, format.matches("json(bytearray)?") ? JSON_CONVERTER : format);
            String schemas = converter + ".schemas.enable";
            keys.putIfAbsent(schemas, keys.getOrDefault("converter.schemas.enable", "true"));
            keys.put(schemas, active.getOrDefault("debezium.format.schemas.enable", keys.get(schemas)));
            rename(active, "debezium.format." + side + ".", converter + ".", keys);
        }
        // That is how a file keeps Quarkus from reading a transform's ${name} as its own.
        keys.replaceAll(
                (key, value) -> key.startsWith("transforms.") ? value.replaceAll("[\\\\$]\\$\\{", "\\${") : value);
        return keys;
    }

    /** Quarkus lets variables win, then the keys of the active profiles, and reads no other profile's. */
    private static Map<String, String> active(Map<String, String> given) {
        Map<String, String> variables = new HashMap<>();
        given.forEach((key, value) -> {
            if (key.matches("(DEBEZIUM|QUARKUS)_\\w+")) {
                variables.put(key.toLowerCase(Locale.ROOT).replace('_', '.'), value);
            }
        });
        Map<String, String> active = new HashMap<>(given);
        for (String profile : variables
                .getOrDefault(PROFILE, given.getOrDefault(PROFILE, "prod"))
                .split(",", -1)) {
            given.forEach((key, value) -> {
                Matcher profiled = PROFILED.matcher(key);
                if (profiled.matches() && List.of(profiled.group(1).split(",")).contains(profile.strip())) {
                    active.put(profiled.group(2), value);
                }
            });
            // A key for this profile alone wins over one for several.
            rename(given, "%" + profile.strip() + ".", "", active);
        }
        active.putAll(variables);
        return active;
    }

    private static void rename(Map<String, String> from, String prefix, String renamed, Map<String, String> to) {
        from.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                to.put(renamed + key.substring(prefix.length()), value);
            }
        });
    }
}
