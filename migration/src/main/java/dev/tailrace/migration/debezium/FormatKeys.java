package dev.tailrace.migration.debezium;

import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.Translation;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The keys that choose which records are written, and how their values are spelled. */
final class FormatKeys {
    private static final String SKIPPED = "skipped.operations";

    private FormatKeys() {}

    static void translate(OldSettings old, Translation to, boolean withDefaults) {
        choice(
                old,
                to,
                "decimal.handling.mode",
                "decimals",
                Map.of("precise", "precise", "string", "string", "double", "double"));
        choice(
                old,
                to,
                "bigint.unsigned.handling.mode",
                "unsigned-bigint",
                Map.of("long", "long", "precise", "precise"));
        choice(
                old,
                to,
                "time.precision.mode",
                "time-precision",
                Map.of(
                        "adaptive_time_microseconds", "adaptive",
                        "connect", "connect",
                        "isostring", "isostring",
                        "microseconds", "microseconds",
                        "nanoseconds", "nanoseconds"));
        choice(
                old,
                to,
                "binary.handling.mode",
                "binary",
                Map.of("bytes", "bytes", "base64", "base64", "base64-url-safe", "base64-url-safe", "hex", "hex"));
        flag(old, to, "include.schema.changes", "ddl");
        flag(old, to, "include.query", "original-sql");
        flag(old, to, "tombstones.on.delete", "tombstones");
        flag(old, to, "provide.transaction.metadata", "transaction-metadata");
        old.number("heartbeat.interval.ms", 0, Integer.MAX_VALUE)
                .filter(millis -> millis > 0)
                .ifPresent(millis ->
                        to.sink("heartbeat-interval", Duration.ofMillis(millis), "From heartbeat.interval.ms."));
        if (old.text(SKIPPED).isPresent() || withDefaults) {
            operations(old.literal(SKIPPED).orElse("t"), to);
        }
        if (old.flag("skip.messages.without.change").orElse(false)) {
            to.rule("*.*").put("skip-unchanged", true);
        }
    }

    private static void operations(String list, Translation to) {
        Set<String> skipped =
                new HashSet<>(List.of(list.toLowerCase(Locale.ROOT).split("\\s*,\\s*")));
        if (!Set.of("c", "u", "d", "t", "none").containsAll(skipped)) {
            to.fault(SKIPPED, "It must be none, or some of c, u, d and t.");
        }
        to.sink("truncates", !skipped.contains("t"), "From " + SKIPPED + ", whose default is t.");
        if (Stream.of("c", "u", "d").anyMatch(skipped::contains)) {
            Map<String, String> codes = Map.of("insert", "c", "update", "u", "delete", "d", "truncate", "t");
            List<String> delivered = Stream.of("insert", "update", "delete", "truncate")
                    .filter(operation -> !skipped.contains(codes.get(operation)))
                    .toList();
            to.rule("*.*").put("operations", delivered);
        }
    }

    private static void choice(OldSettings old, Translation to, String key, String ours, Map<String, String> words) {
        old.choice(key, words).ifPresent(word -> to.sink(ours, word, "From " + key + "."));
    }

    private static void flag(OldSettings old, Translation to, String key, String ours) {
        old.flag(key).ifPresent(on -> to.sink(ours, on, "From " + key + "."));
    }
}
