package dev.tailrace.sink.kafka.outbox;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.sink.kafka.topic.TopicNames;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The {@code outbox} block. Its defaults are those of Debezium's outbox event router. Immutable. */
public final class Outbox {
    public static final String KEY = "outbox";

    private static final String ROUTE = "{route}";
    private static final Set<String> KEYS = Set.of(
            "table",
            "topic",
            "route-column",
            "key-column",
            "payload-column",
            "id-column",
            "timestamp-column",
            "headers",
            "updates");

    /** What to do with an update that changes a column of the record. */
    enum Updates {
        STOP,
        IGNORE,
        PUBLISH
    }

    final OutboxTable table;
    final Optional<ColumnChoice> route;
    final Optional<ColumnChoice> key;
    final ColumnChoice payload;
    final Optional<ColumnChoice> timestamp;
    final Map<String, ColumnChoice> headers = new LinkedHashMap<>();
    final Updates updates;
    private final String template;
    private final String stateTopic;

    private Outbox(Settings block, String server, String stateTopic) {
        this.stateTopic = stateTopic;
        String given = block.text("topic").orElse("outbox.event." + ROUTE).replace("{server}", server);
        // The application chooses the keys, so its shards may share a topic.
        template = block.source().map(name -> given.replace("{source}", name)).orElse(given);
        if (topicOf("r").isEmpty()) {
            throw block.invalid(
                    "topic",
                    "may have {route}, {server} and, under sources, {source}; and otherwise " + TopicNames.RULE
                            + ". It cannot be the state topic, or begin with __");
        }
        if (!template.contains(ROUTE) && block.texts("route-column").isPresent()) {
            throw block.invalid("route-column", "is not used, because topic has no {route}. Add that, or remove this");
        }
        route = template.contains(ROUTE)
                ? Optional.of(ColumnChoice.require(block, "route-column", "aggregatetype"))
                : Optional.empty();
        key = ColumnChoice.read(block, "key-column", "aggregateid");
        payload = ColumnChoice.require(block, "payload-column", "payload");
        timestamp = ColumnChoice.read(block, "timestamp-column", "");
        ColumnChoice.read(block, "id-column", "id").ifPresent(id -> headers.put("id", id));
        Settings more = block.block("headers");
        for (String header : new TreeSet<>(more.keys())) {
            ColumnChoice column = new ColumnChoice(
                    "headers", ColumnChoice.require(more, header, "").names());
            if (headers.put(header, column) != null) {
                throw more.invalid(header, "is the header that id-column gives. Set that instead");
            }
        }
        updates = block.choice("updates", Updates.class).orElse(Updates.STOP);
        table = OutboxTable.from(
                block,
                Stream.of(
                                route.stream(),
                                key.stream(),
                                Stream.of(payload),
                                timestamp.stream(),
                                headers.values().stream())
                        .flatMap(choices -> choices)
                        .map(choice -> choice.names().get(0))
                        .distinct()
                        .toList());
    }

    public static Optional<Outbox> from(Settings sink, String server, String stateTopic) {
        if (!sink.keys().contains(KEY)) {
            return Optional.empty();
        }
        if (sink.choice("statements", Selection.Statements.class).orElse(null) == Selection.Statements.DELIVER) {
            throw sink.invalid(
                    "statements",
                    "would let an insert into the outbox pass as SQL, without its record. Remove it, or give the outbox"
                            + " a sink of its own");
        }
        return Optional.of(new Outbox(sink.block(KEY, KEYS), server, stateTopic));
    }

    public TableFilter table() {
        return table;
    }

    /** Empty if that gives no topic's name, or that of a topic which no row may write to. Kafka's own begin with __. */
    Optional<String> topicOf(String routeValue) {
        String topic = template.replace(ROUTE, routeValue);
        boolean usable = TopicNames.isLegal(topic) && !topic.equals(stateTopic) && !topic.startsWith("__");
        return usable ? Optional.of(topic) : Optional.empty();
    }
}
