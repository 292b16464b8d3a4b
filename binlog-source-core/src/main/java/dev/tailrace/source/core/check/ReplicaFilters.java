package dev.tailrace.source.core.check;

import static java.util.Objects.requireNonNullElse;

import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What a replica leaves out of its log: by its {@code replicate_*} options, and by the binlog filters that it applies
 * to its source's transactions too.
 */
public final class ReplicaFilters {

    private static final Set<String> OPTIONS = Set.of(
            "replicate_do_db",
            "replicate_ignore_db",
            "replicate_do_table",
            "replicate_ignore_table",
            "replicate_wild_do_table",
            "replicate_wild_ignore_table",
            "replicate_rewrite_db",
            "replicate_do_domain_ids",
            "replicate_ignore_domain_ids",
            "binlog_do_db",
            "binlog_ignore_db");

    /** Stands for any name that no pattern spells out. */
    private static final String ANY = "x0x";

    /** One for each channel, or for the log. */
    private final Set<Map<String, List<String>>> rules = new LinkedHashSet<>();

    /** @param statuses by the names of options, in any case and among other things */
    public ReplicaFilters(List<Map<String, String>> statuses) {
        for (Map<String, String> status : statuses) {
            Map<String, List<String>> options = new TreeMap<>();
            for (Map.Entry<String, String> column : status.entrySet()) {
                String name = column.getKey().toLowerCase(Locale.ROOT);
                if (OPTIONS.contains(name) && !column.getValue().isEmpty()) {
                    options.put(
                            name,
                            List.of(column.getValue()
                                    .split(name.equals("replicate_rewrite_db") ? "[(), ]+|->" : ",", -1)));
                }
            }
            if (!options.isEmpty()) {
                rules.add(options);
            }
        }
    }

    public ReplicaFilters and(ReplicaFilters more) {
        ReplicaFilters both = new ReplicaFilters(List.of());
        both.rules.addAll(rules);
        both.rules.addAll(more.rules);
        return both;
    }

    public boolean isEmpty() {
        return rules.isEmpty();
    }

    /**
     * Whether they could leave out a table that the sink takes, now or once it is created. Both sides are patterns, so
     * this tries names that are made to fit one from each.
     */
    public boolean canHit(TableFilter tables) {
        for (Map<String, List<String>> options : rules) {
            for (TableName wanted : patternsOf(tables)) {
                for (TableName filtered : patternsOf(options)) {
                    for (String database : namesFitting(wanted.database(), filtered.database())) {
                        for (String table : namesFitting(wanted.table(), filtered.table())) {
                            if (tables.admits(new TableName(database, table)) && leavesOut(options, database, table)) {
                                return true;
                            }
                        }
                    }
                }
            }
        }
        return false;
    }

    private static List<TableName> patternsOf(TableFilter tables) {
        List<TableName> patterns = new ArrayList<>(List.of(new TableName("%", "%")));
        for (WantedTables wanted : tables.wanted()) {
            TableName text = pattern(wanted.text().replace('*', '%'));
            patterns.add(new TableName(
                    requireNonNullElse(wanted.database(), text.database()),
                    requireNonNullElse(wanted.table(), text.table())));
        }
        return patterns;
    }

    private static List<TableName> patternsOf(Map<String, List<String>> options) {
        return options.values().stream()
                .flatMap(List::stream)
                .map(rule -> pattern(rule.replace("\\", "")))
                .toList();
    }

    private static TableName pattern(String text) {
        int dot = text.indexOf('.');
        return dot < 0 ? new TableName(text, "%") : new TableName(text.substring(0, dot), text.substring(dot + 1));
    }

    private static Set<String> namesFitting(String one, String other) {
        return new HashSet<>(List.of(
                one.replace("%", ANY),
                other.replace("%", ANY),
                one.replace("%", other.replace("%", ANY)),
                other.replace("%", one.replace("%", ANY))));
    }

    /** In the order in which the servers apply them to rows. */
    private static boolean leavesOut(Map<String, List<String>> options, String database, String table) {
        if (options.containsKey("replicate_do_domain_ids")
                || options.containsKey("replicate_ignore_domain_ids")
                || lists(options, "replicate_rewrite_db", database::equalsIgnoreCase)
                || leavesOutDatabase(options, "binlog", database)
                || leavesOutDatabase(options, "replicate", database)) {
            return true;
        }
        String name = database + "." + table;
        if (lists(options, "replicate_do_table", name::equalsIgnoreCase)) {
            return false;
        }
        if (lists(options, "replicate_ignore_table", name::equalsIgnoreCase)) {
            return true;
        }
        if (lists(options, "replicate_wild_do_table", pattern -> isLike(name, pattern))) {
            return false;
        }
        return lists(options, "replicate_wild_ignore_table", pattern -> isLike(name, pattern))
                || options.containsKey("replicate_do_table")
                || options.containsKey("replicate_wild_do_table");
    }

    private static boolean leavesOutDatabase(Map<String, List<String>> options, String prefix, String database) {
        return options.containsKey(prefix + "_do_db")
                ? !lists(options, prefix + "_do_db", database::equalsIgnoreCase)
                : lists(options, prefix + "_ignore_db", database::equalsIgnoreCase);
    }

    private static boolean lists(Map<String, List<String>> options, String option, Predicate<String> rule) {
        return options.getOrDefault(option, List.of()).stream().anyMatch(rule);
    }

    private static boolean isLike(String name, String pattern) {
        StringBuilder regex = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == '%' || c == '_') {
                regex.append(c == '%' ? ".*" : ".");
            } else {
                i += c == '\\' && i + 1 < pattern.length() ? 1 : 0;
                regex.append(Pattern.quote(pattern.substring(i, i + 1)));
            }
        }
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .matcher(name)
                .matches();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ");
        rules.forEach(options -> options.forEach((name, values) -> text.add(name + "=" + String.join(",", values))));
        return text.toString();
    }
}
