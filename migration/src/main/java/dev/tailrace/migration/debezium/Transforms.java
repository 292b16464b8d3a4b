package dev.tailrace.migration.debezium;

import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.name.Names;
import dev.tailrace.migration.name.TableSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The transforms that the Kafka sink can stand in for. Any other may filter or mask, so it is a fault. */
final class Transforms {
    static final String USE_CONNECTOR =
            " Run Tailrace as a Kafka Connect connector, which keeps converters and transforms.";

    private static final String REGEX_ROUTER = "org.apache.kafka.connect.transforms.RegexRouter";
    private static final String OUTBOX_ROUTER = "io.debezium.transforms.outbox.EventRouter";
    private static final String TABLE_ROUTER = "io\\.debezium\\.transforms\\.(ByLogicalTable|ToLogicalTopic)Router";

    private final OldSettings old;
    private final Translation to;
    private final TableSet tables;
    private final TopicRoutes routes;

    Transforms(OldSettings old, Translation to, TableSet tables, TopicRoutes routes) {
        this.old = old;
        this.to = to;
        this.tables = tables;
        this.routes = routes;
    }

    /** Whether they make the sink an outbox. */
    boolean translate() {
        List<String> names = old.literal("transforms")
                .map(list -> List.of(list.split("\\s*,\\s*")))
                .orElse(List.of());
        boolean outbox = false;
        for (String name : names) {
            String prefix = "transforms." + name + ".";
            String type = old.text(prefix + "type").orElse("");
            boolean conditional = old.text(prefix + "predicate").isPresent();
            if (type.equals(OUTBOX_ROUTER)) {
                outbox = true;
                outbox(prefix, names.size() == 1, conditional);
            } else if (type.equals(REGEX_ROUTER) && !conditional) {
                routes.addRouter(prefix + "regex", prefix + "replacement");
            } else if (type.matches(TABLE_ROUTER) && !conditional) {
                routes.addRouter(prefix + "topic.regex", prefix + "topic.replacement");
                if (old.flag(prefix + "key.enforce.uniqueness").orElse(true)) {
                    to.fault(
                            prefix + "key.enforce.uniqueness",
                            "Keys cannot be made to name their table." + USE_CONNECTOR);
                }
                to.changed(prefix + "type", "Schemas are named after each table, and not after its topic.");
            } else {
                to.fault(
                        prefix + (conditional ? "predicate" : "type"),
                        "A sink runs no transforms, and this one may filter, mask or reshape records." + USE_CONNECTOR
                                + " Or remove it, and add rules to the printed configuration.");
            }
        }
        return outbox;
    }

    private void outbox(String prefix, boolean alone, boolean conditional) {
        if (!alone || tables.include().size() != 1 || !tables.include().get(0).isLiteral()) {
            to.fault(
                    prefix + "type",
                    "The outbox router is carried over only as the one transform, with the one table in"
                            + " table.include.list. Import the other tables apart from it." + USE_CONNECTOR);
            return;
        }
        Names table = tables.include().get(0);
        if (conditional && !holdsFor(prefix, routes.topicOf(table.sample("")))) {
            to.fault(
                    prefix + "predicate",
                    "Only a TopicNameMatches for the outbox's topic is carried over." + USE_CONNECTOR);
        }
        old.attempt(prefix + "type", () -> new OutboxRouter(old, to, prefix).translate(table));
    }

    private boolean holdsFor(String transform, String topic) {
        String predicate = "predicates." + old.text(transform + "predicate").orElseThrow() + ".";
        try {
            return old.text(predicate + "type").orElse("").endsWith(".TopicNameMatches")
                    && Pattern.matches(old.text(predicate + "pattern").orElse(""), topic)
                            != old.flag(transform + "negate").orElse(false);
        } catch (PatternSyntaxException e) {
            return false;
        }
    }
}
