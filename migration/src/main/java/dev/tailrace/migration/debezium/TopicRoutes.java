package dev.tailrace.migration.debezium;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.migration.KafkaKeys;
import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.name.Names;
import dev.tailrace.migration.name.TableSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The topics that Debezium and its routing transforms give, as a template and its exceptions. A table that the lists
 * name is routed as Debezium would. For a wildcard, the routers are tried on sample names, which must all fit one
 * template and meet every router.
 */
final class TopicRoutes {
    private static final List<String> SAMPLES = List.of("zqx", "Zq_7_x", "7z-q");
    private static final String ODD_NAME = "A table whose name has characters other than A-Z, a-z, 0-9, _ and -";

    private record Router(Pattern regex, String replacement) {}

    private final OldSettings old;
    private final Translation to;
    private final String prefix;
    private final String delimiter;
    private final List<Router> routers = new ArrayList<>();

    TopicRoutes(OldSettings old, Translation to, String prefix) {
        this.old = old;
        this.to = to;
        this.prefix = prefix;
        delimiter = old.literal("topic.delimiter").orElse(".");
    }

    void addRouter(String regexKey, String replacementKey) {
        try {
            Pattern regex = Pattern.compile(old.literal(regexKey).orElse(""));
            Router router = new Router(regex, old.text(replacementKey).orElse(""));
            // An empty match shows whether the replacement names a group that is not there.
            Pattern.compile("|" + regex).matcher("").replaceFirst(router.replacement());
            routers.add(router);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            to.fault(regexKey, "It is not a regular expression, or its replacement does not fit it.");
        }
    }

    /** Before any router. */
    String topicOf(TableName table) {
        return String.join(delimiter, prefix, table.database(), table.table()).replaceAll("[^\\w.-]", "_");
    }

    void write(TableSet tables) {
        String usual = prefix + ".{database}.{table}";
        List<TableName> samples = tables.include().stream()
                .filter(names -> !names.isLiteral())
                .flatMap(names -> SAMPLES.stream().map(filler -> sample(names, filler)))
                .toList();
        List<TableName> named = tables.include().stream()
                .filter(Names::isLiteral)
                .map(names -> names.sample(""))
                .toList();
        if (!samples.stream().allMatch(TopicRoutes::isPlain)) {
            to.fault(
                    "table.include.list",
                    ODD_NAME + " would get another topic, as would those of such a database. Name each of them here.");
            return;
        }
        String template = samples.isEmpty() ? commonest(named, usual) : templateOf(samples, usual);
        put("topic", template, usual);
        if (!samples.isEmpty() && template.contains("{")) {
            to.changed("topic.prefix", ODD_NAME + " gets another topic. Name its old one under topics.");
        }
        if (named.stream().anyMatch(table -> !isPlain(table))) {
            to.changed(
                    "schema-block",
                    ODD_NAME
                            + " has them in its schemas' names. If keys have schemas, its rows move to other partitions.");
        }
        List<Map<String, String>> exceptions = new ArrayList<>();
        for (TableName table : named) {
            if (!fits(template, table)) {
                Map<String, String> entry = new LinkedHashMap<>(Map.of("database", table.database()));
                entry.put("table", table.table());
                entry.put("topic", routed(topicOf(table)));
                KafkaKeys.checkTopic("transforms", routed(topicOf(table)), to);
                exceptions.add(entry);
            }
        }
        if (!exceptions.isEmpty()) {
            to.sink("topics", exceptions, "Debezium's topics. The names must have the server's letter case.");
        }
        writeTableless();
    }

    private void writeTableless() {
        put("statement-topic", routed(prefix), prefix);
        String transactions = old.text("transaction.topic")
                .map(name -> name.replace("${database.server.name}", prefix))
                .orElse(prefix + delimiter + old.literal("topic.transaction").orElse("transaction"));
        String heartbeats = old.literal("topic.heartbeat.name")
                .orElse(old.literal(old.spelling("topic.heartbeat.prefix", "heartbeat.topics.prefix"))
                                .orElse("__debezium-heartbeat")
                        + delimiter
                        + prefix);
        if (to.sink().containsKey("transaction-metadata")) {
            put("transaction-topic", routed(transactions), prefix + ".transaction");
        }
        if (to.sink().containsKey("heartbeat-interval")) {
            put("heartbeat-topic", routed(heartbeats), "__debezium-heartbeat." + prefix);
        }
    }

    private void put(String key, String topic, String usual) {
        if (!topic.equals(usual)) {
            KafkaKeys.checkTopic("transforms", topic, to);
            to.sink(key, topic, "As Debezium and its transforms named it.");
        }
    }

    /** The database and the table differ, so that a template shows which is which. */
    private static TableName sample(Names names, String filler) {
        return new TableName(
                names.sample(filler + "d").database(),
                names.sample(filler + "t").table());
    }

    private String templateOf(List<TableName> samples, String usual) {
        return candidates(samples.get(0), usual)
                .filter(template ->
                        samples.stream().allMatch(table -> meetsEveryRouter(table) && fits(template, table)))
                .findFirst()
                .orElseThrow(() -> new ConfigurationException("No template with {database} and {table} gives these"
                        + " topics for every table. Name each table in table.include.list, or run Tailrace as a"
                        + " connector, which keeps the transforms."));
    }

    private String commonest(List<TableName> named, String usual) {
        return named.stream()
                .limit(1)
                .flatMap(first -> candidates(first, usual))
                .filter(template ->
                        template.contains("{table}") && named.stream().allMatch(table -> fits(template, table)))
                .findFirst()
                .orElse(usual);
    }

    private Stream<String> candidates(TableName table, String usual) {
        String topic = routed(topicOf(table));
        String byTable = replaceLast(topic, table.table(), "{table}");
        return Stream.of(
                usual,
                replaceLast(byTable, table.database(), "{database}"),
                byTable,
                replaceLast(topic, table.database(), "{database}"),
                topic);
    }

    private static String replaceLast(String text, String name, String placeholder) {
        int at = text.lastIndexOf(name);
        return at < 0 ? text : text.substring(0, at) + placeholder + text.substring(at + name.length());
    }

    /** The sink spells other characters in its own way. */
    private static boolean isPlain(TableName table) {
        return (table.database() + table.table()).matches("(?!.*_u[0-9a-f]{4})[\\w-]+");
    }

    private boolean fits(String template, TableName table) {
        return isPlain(table)
                && template.replace("{database}", table.database())
                        .replace("{table}", table.table())
                        .equals(routed(topicOf(table)));
    }

    private boolean meetsEveryRouter(TableName table) {
        return IntStream.range(0, routers.size())
                .allMatch(i -> routers.get(i)
                        .regex()
                        .matcher(routed(topicOf(table), i))
                        .matches());
    }

    private String routed(String topic) {
        return routed(topic, routers.size());
    }

    private String routed(String topic, int routerCount) {
        String name = topic;
        for (Router router : routers.subList(0, routerCount)) {
            Matcher matcher = router.regex().matcher(name);
            name = matcher.matches() ? matcher.replaceFirst(router.replacement()) : name;
        }
        return name;
    }
}
