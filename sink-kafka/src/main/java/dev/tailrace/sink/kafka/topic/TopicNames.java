package dev.tailrace.sink.kafka.topic;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.json.TopicSpelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The names of a sink's topics, from its template and the exceptions to it. */
public final class TopicNames {
    private static final int MAX_LENGTH = 249;
    private static final String SERVER = "{server}";
    private static final String SOURCE = "{source}";
    private static final Pattern SOURCE_BESIDE_TABLE = Pattern.compile(
            "\\{(source|server)}[^.]*\\{(database|table)}|\\{(database|table)}[^.]*\\{(source|server)}");
    private static final String DATABASE = "{database}";
    private static final String TABLE = "{table}";
    public static final String RULE = "at most " + MAX_LENGTH + " of the characters a-z, A-Z, 0-9, '.', '_' and '-'";
    private static final Pattern LEGAL = Pattern.compile("(?!\\.\\.?$)[a-zA-Z0-9._-]{1," + MAX_LENGTH + "}");

    private final String template;
    private final Map<TableName, String> exceptions;
    private final Tableless tableless;
    private final String reserved;

    /** The topics of the records that are about no table's rows. */
    private record Tableless(String statements, String transactions, String heartbeats) {}

    private TopicNames(String template, Map<TableName, String> exceptions, Tableless tableless, String reserved) {
        this.template = template;
        this.exceptions = exceptions;
        this.tableless = tableless;
        this.reserved = reserved;
    }

    /** @param reserved the state topic, which gets no events */
    public static TopicNames from(Settings settings, String server, String reserved) {
        String template = forSource(
                settings, "topic", settings.text("topic").orElse(SERVER + "." + DATABASE + "." + TABLE), server);
        if (!LEGAL.matcher(template.replace(DATABASE, "d").replace(TABLE, "t")).matches()) {
            throw settings.invalid(
                    "topic",
                    "may have {server}, " + (settings.source().isPresent() ? "{source}, " : "")
                            + "{database} and {table}, and otherwise " + RULE);
        }
        Map<TableName, String> exceptions = new HashMap<>();
        for (Settings entry : settings.blocks("topics", Set.of("database", "table", "topic"))) {
            TableName table = new TableName(entry.requiredText("database"), entry.requiredText("table"));
            String topic = topic(entry, "topic", server).orElseThrow(() -> entry.invalid("topic", "is required"));
            if (exceptions.put(table, topic) != null) {
                throw entry.invalid("table", "is in topics twice");
            }
        }
        String statements = topic(settings, "statement-topic", server).orElse(server);
        String transactions = topic(settings, "transaction-topic", server).orElse(TopicSpelling.ofTransactions(server));
        String heartbeats = topic(settings, "heartbeat-topic", server).orElse(TopicSpelling.ofHeartbeats(server));
        if (List.of(statements, transactions, heartbeats).contains(reserved)
                || template.equals(reserved)
                || exceptions.containsValue(reserved)) {
            throw settings.invalid("state-topic", "is also a topic for events. Give it a name of its own");
        }
        return new TopicNames(template, exceptions, new Tableless(statements, transactions, heartbeats), reserved);
    }

    /** A setting that must be fit for a topic's name. */
    public static Optional<String> read(Settings settings, String key) {
        return requireLegal(settings, key, settings.text(key));
    }

    /** A setting that names one topic for each source. */
    private static Optional<String> topic(Settings settings, String key, String server) {
        return settings.source().isEmpty()
                ? read(settings, key)
                : requireLegal(settings, key, settings.text(key).map(text -> forSource(settings, key, text, server)));
    }

    /** Two sources' rows can have equal keys, and in one compacted topic each would erase the other. */
    private static String forSource(Settings settings, String key, String template, String server) {
        if (settings.hasSeveralSources()
                && SOURCE_BESIDE_TABLE.matcher(template).find()) {
            throw settings.invalid(
                    key, "could give two sources one topic. Set {source} or {server} apart from the rest with a dot");
        }
        // The server's name differs from source to source too.
        return template.contains(SERVER) && !template.contains(SOURCE)
                ? template.replace(SERVER, server)
                : settings.fillSource(key, template).replace(SERVER, server);
    }

    private static Optional<String> requireLegal(Settings settings, String key, Optional<String> name) {
        if (name.isPresent() && !LEGAL.matcher(name.get()).matches()) {
            throw settings.invalid(key, "must be " + RULE);
        }
        return name;
    }

    public static boolean isLegal(String name) {
        return LEGAL.matcher(name).matches();
    }

    /** For a record that is about no table's rows. */
    String of(ChangeType type) {
        return switch (type) {
            case BEGIN, END -> tableless.transactions;
            case HEARTBEAT -> tableless.heartbeats;
            default -> tableless.statements;
        };
    }

    String of(TableName table) {
        String topic = exceptions.getOrDefault(table, fill(table));
        if (topic.length() > MAX_LENGTH || topic.equals(reserved)) {
            String problem = topic.equals(reserved) ? "is the state topic" : "is longer than Kafka allows";
            throw new TailraceException(
                    "The topic for " + table + ", " + topic + ", " + problem + ". Give the table a name in topics.");
        }
        return topic;
    }

    boolean isFromTemplate(TableName table) {
        return !exceptions.containsKey(table);
    }

    /** Whether the template tells the two apart by some part of their names, and still gives both one topic. */
    boolean confuses(TableName one, TableName other) {
        boolean meantToDiffer = (template.contains(DATABASE) && !one.database().equals(other.database()))
                || (template.contains(TABLE) && !one.table().equals(other.table()));
        return meantToDiffer
                && isFromTemplate(one)
                && isFromTemplate(other)
                && fill(one).equals(fill(other));
    }

    private String fill(TableName table) {
        return template.replace(DATABASE, TopicSpelling.escape(table.database()))
                .replace(TABLE, TopicSpelling.escape(table.table()));
    }
}
