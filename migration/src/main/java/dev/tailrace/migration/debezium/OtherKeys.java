package dev.tailrace.migration.debezium;

import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.Translation;
import java.util.List;
import java.util.stream.Stream;

/** Debezium's keys that have no counterpart, sorted by the harm of going on without them. */
final class OtherKeys {

    /** @param usual the value under which the key changes nothing */
    private record Feature(String keys, String usual, String text) {}

    private static final List<Feature> MISSING = List.of(
            new Feature("(column|datatype)\\.propagate\\.source\\.type", "", "Schemas do not name the source's types."),
            new Feature("include\\.schema\\.comments", "false", "Schemas do not have the columns' comments."),
            new Feature("source\\.struct\\.version", "v2", "The source block always has today's fields."),
            new Feature("sourceinfo\\.struct\\.maker", "", "The source block always has Debezium's usual fields."),
            new Feature("transaction\\.metadata\\.factory", "", "Transaction records always have the usual fields."),
            new Feature("notification\\.enabled\\.channels", "log", "No notifications are sent."),
            new Feature(
                    "topic\\.naming\\.strategy",
                    "io.debezium.schema.DefaultTopicNamingStrategy",
                    "Topics are named as by the default strategy."));

    private static final List<Feature> CHANGED = List.of(
            new Feature(
                    "signal\\.(data\\.collection|enabled\\.channels|kafka\\.topic)",
                    "",
                    "Signals are not read. To copy tables again, ask Tailrace for a snapshot."),
            new Feature("heartbeat\\.action\\.query", "", "The query is not run. The position moves without it."),
            new Feature("database\\.initial\\.statements", "", "The statements are not run."),
            new Feature(
                    "(event\\.(processing|deserialization)\\.failure|inconsistent\\.schema)\\.handling\\.mode",
                    "fail",
                    "A change that cannot be read stops the stream, until you skip its transaction."));

    private static final String UNNEEDED = String.join(
            "|",
            "database\\.(server\\.id.*|history.*|ssl\\..*|dbname|protocol|jdbc\\.driver|query\\.timeout\\.ms)",
            // The JDBC driver's own.
            "database\\.(?!.*(?i:list))[a-z]+[A-Z]\\w*|driver\\..*",
            "schema\\.history\\..*|internal\\..*|offset\\..*|signal\\..*|notification\\..*|incremental\\.snapshot\\..*",
            "snapshot\\.(locking\\..*|lock\\..*|fetch\\.size|delay\\.ms|new\\.tables|max\\.threads\\..*|mode\\..*)",
            "snapshot\\.(tables\\.order\\..*|query\\.mode|isolation\\.mode|select\\.statement\\.overrides\\..*)",
            "max\\.(queue|batch)\\..*|poll\\..*|query\\.fetch\\.size|min\\.row\\.count\\..*|streaming\\.delay\\.ms",
            "connect\\.(keep\\.alive.*|timeout\\.ms)|binlog\\..*|retriable\\..*|errors\\.max\\.retries|read\\.only",
            "gtid\\.(new\\.channel\\.position|ignore\\.on\\.recovery|source\\..*)|use\\.nongraceful\\.disconnect",
            "enable\\.time\\.adjuster|event\\.converting\\..*|unavailable\\.value\\.placeholder|topic\\.cache\\.size",
            "custom\\..*|openlineage\\..*|guardrail\\..*|extended\\.headers\\.enabled|ddl\\.parser\\.type",
            "connector\\.adapter|connection\\.validation\\..*|executor\\..*|legacy\\..*|resolve\\.create\\..*");

    /** Debezium's own, which only change a column's type. */
    private static final String CONVERTERS = "io\\.debezium\\.connector\\.\\w+\\.converters\\.\\w+";

    private OtherKeys() {}

    /** Call it when all others have been read. Keys that are not Debezium's stay unread. */
    static void judge(OldSettings old, Translation to) {
        boolean filters = old.flag("gtid.source.filter.dml.events").orElse(true);
        for (String key : filters ? old.takeGiven("gtid\\.source\\.(in|ex)cludes") : List.<String>of()) {
            to.fault(
                    key, "Changes would be delivered whichever server first made them. Remove the key to accept that.");
        }
        old.takeGiven("post\\.processors")
                .forEach(key ->
                        to.fault(key, "They cannot be run, and may mask values. If they do not, remove the key."));
        old.text("converters").ifPresent(names -> converters(List.of(names.split("\\s*,\\s*")), old, to));
        MISSING.forEach(feature -> used(feature, old, to).forEach(key -> to.missing(key, feature.text())));
        CHANGED.forEach(feature -> used(feature, old, to).forEach(key -> to.changed(key, feature.text())));
        old.take(UNNEEDED).forEach(to::unneeded);
        // A newer Debezium may know it.
        for (String key : old.takeGiven("(?i)(column|table|database|schema|snapshot|message|skip|skipped|gtid)\\..*")) {
            to.fault(key, "This key is not known, and may be meant to keep data out. Correct it, or remove it.");
        }
        old.takeGiven("(include|field|decimal|bigint|time|binary|heartbeat|provide|tombstones)\\..*")
                .forEach(key -> to.missing(key, "This key is not known, and has no effect."));
    }

    private static void converters(List<String> names, OldSettings old, Translation to) {
        if (names.stream().allMatch(name -> old.text(name + ".type").orElse("").matches(CONVERTERS))) {
            to.missing("converters", "Columns keep their usual types, so TINYINT(1) stays a number.");
        } else {
            to.fault("converters", "They cannot be run, and may mask values. If they do not, remove the key.");
        }
    }

    private static Stream<String> used(Feature feature, OldSettings old, Translation to) {
        List<String> keys = old.take(feature.keys());
        keys.stream().filter(key -> !old.differs(key, feature.usual())).forEach(to::unneeded);
        return keys.stream().filter(key -> old.differs(key, feature.usual()));
    }
}
