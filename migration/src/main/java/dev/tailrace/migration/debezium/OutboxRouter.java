package dev.tailrace.migration.debezium;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.migration.KafkaKeys;
import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.name.Names;
import java.util.Map;
import java.util.Set;

/** Debezium's outbox event router as the Kafka sink's {@code outbox}, which has the same defaults. */
final class OutboxRouter {
    private final OldSettings old;
    private final Translation to;
    private final String prefix;

    /** @param prefix of the transform's keys */
    OutboxRouter(OldSettings old, Translation to, String prefix) {
        this.old = old;
        this.to = to;
        this.prefix = prefix;
    }

    void translate(Names table) {
        if (table.hasCaseBeyondAscii()) {
            throw new ConfigurationException(
                    "The outbox's name has a letter beyond A to Z, whose case a sink would ignore."
                            + Transforms.USE_CONNECTOR);
        }
        to.sink().keySet().removeAll(Set.of("include", "match-case"));
        to.sink(
                "outbox.table",
                table.optionalPattern(),
                "From the outbox event router. The sink gets only this table.");
        String replacement = prefix + "route.topic.replacement";
        String topic = old.text(replacement).orElse("outbox.event.{route}").replace("${routedByValue}", "{route}");
        KafkaKeys.checkTopic(replacement, topic, to);
        if (topic.startsWith("__")) {
            to.fault(replacement, "An outbox cannot write to topics that begin with __.");
        }
        to.sink("outbox.topic", topic, "");
        if (topic.contains("{route}")) {
            column("route.by.field", "route-column");
        }
        column("table.field.event.id", "id-column");
        column("table.field.event.key", "key-column");
        column("table.field.event.payload", "payload-column");
        column("table.field.event.timestamp", "timestamp-column");
        String invalid = old.spelling(prefix + "table.op.invalid.behavior", prefix + "debezium.op.invalid.behavior");
        Map<String, String> updates = Map.of("warn", "ignore", "error", "ignore", "fatal", "stop");
        to.sink("outbox.updates", old.choice(invalid, updates).orElse("ignore"), "");
        headers(prefix + "table.fields.additional.placement");
        if (old.differs(prefix + "route.topic.regex", "(?<routedByValue>.*)")) {
            to.fault(prefix + "route.topic.regex", "A topic takes the whole of its column." + Transforms.USE_CONNECTOR);
        }
        if (old.flag(prefix + "route.tombstone.on.empty.payload").orElse(false)) {
            to.missing(prefix + "route.tombstone.on.empty.payload", "Only a payload of NULL gives a tombstone.");
        }
    }

    private void column(String key, String ours) {
        old.literal(prefix + key).ifPresent(column -> to.sink("outbox." + ours, column, ""));
    }

    /** Each is COLUMN:header, or COLUMN:header:NAME. */
    private void headers(String key) {
        for (String entry : old.literal(key).map(text -> text.split(",")).orElse(new String[0])) {
            String[] parts = entry.strip().split(":", -1);
            String name = parts[parts.length > 2 ? 2 : 0];
            if (parts.length < 2 || !parts[1].equalsIgnoreCase("header") || !name.matches("(?!id$)[^\"\\\\]+")) {
                to.fault(
                        key,
                        "A column can be placed only in a header, and not in that named id."
                                + Transforms.USE_CONNECTOR);
            } else {
                to.sink("outbox.headers.\"" + name + "\"", parts[0], "");
            }
        }
    }
}
