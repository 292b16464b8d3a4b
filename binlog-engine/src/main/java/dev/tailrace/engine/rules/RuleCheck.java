package dev.tailrace.engine.rules;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Spelling;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a sink's rules against the tables that a server has today, and says what each will deliver. */
final class RuleCheck {
    private static final String TOPIC = "rules";
    private static final int MOST_SHOWN = 50;

    private final Rules rules;
    private final Traces traces;
    private final Set<String> newPatterns;
    private final Collection<TableName> visible;
    private final Collection<Table> admitted;
    private final List<TableView> views = new ArrayList<>();
    private final Map<String, Map<Table, Trace>> reached = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    /** @param newPatterns only their faults are failures: the sink may be behind, and the others have fitted before */
    RuleCheck(
            Rules rules,
            Traces traces,
            Set<String> newPatterns,
            Collection<TableName> visible,
            Collection<Table> admitted) {
        this.rules = rules;
        this.traces = traces;
        this.newPatterns = newPatterns;
        this.visible = visible;
        this.admitted = admitted;
        for (Table table : admitted) {
            Map<String, Trace> its = traces.of(table.name());
            its.forEach((pattern, trace) -> reached.computeIfAbsent(pattern, any -> new IdentityHashMap<>())
                    .put(table, trace));
            TableRules reaching = traces.rulesOf(table.name());
            if (!reaching.isEmpty()) {
                views.add(new TableView(table, reaching, rules));
            }
        }
        views.sort(Comparator.comparing(view -> view.source.name().toString()));
    }

    List<Finding> findings() {
        rules.patterns().forEach(pattern -> rules.of(pattern).forEach(rule -> checkNames(pattern, rule)));
        // A slip in a name would be told twice.
        if (findings.stream().noneMatch(Finding::failed)) {
            addSome(views.stream().flatMap(this::faultsOf));
        }
        addSome(views.stream().flatMap(RuleCheck::derivedColumnsOf));
        addSome(rules.keepSecrets() ? admitted.stream().flatMap(this::halfMaskedKeysOf) : Stream.empty());
        addSome(views.stream().filter(view -> view.faults().isEmpty()).map(RuleCheck::deliveryOf));
        HashKey key = rules.hashKey();
        if (key != null && key.isShort()) {
            findings.add(Finding.warning(
                    TOPIC,
                    "hash-key has fewer than " + HashKey.SAFE_LENGTH
                            + " bytes, so it could be guessed. 'openssl rand -hex 32' makes a good one.",
                    List.of()));
        }
        return findings;
    }

    private void checkNames(String pattern, Rule rule) {
        String text = rule.tables.text();
        Map<Table, Trace> tables = reached.getOrDefault(pattern, Map.of());
        if (!tables.isEmpty()) {
            rule.columns().stream()
                    .filter(column -> !column.optional())
                    .forEach(column -> checkColumn(pattern, text, column, tables));
        } else if (visible.stream().anyMatch(rule.tables::matches)) {
            findings.add(Finding.note(TOPIC, "The rule for " + text + " applies to none of the sink's tables."));
        } else if (!rule.tables.optional()
                && traces.tables().stream()
                        .filter(visible::contains)
                        .noneMatch(table -> traces.of(table).containsKey(pattern))) {
            String nearest = new Spelling(text)
                    .nearest(visible)
                    .map(table -> " The nearest is " + table + ".")
                    .orElse("");
            findings.add(
                    fault(List.of(pattern), "The rule for " + text + " matches no table." + nearest + remedy(text)));
        }
    }

    private void checkColumn(String pattern, String text, ColumnName column, Map<Table, Trace> tables) {
        String name = column.name();
        if (tables.entrySet().stream()
                .allMatch(each -> each.getValue().find(name, each.getKey()).isEmpty())) {
            findings.add(fault(
                    List.of(pattern),
                    "The rule for " + text + " names the column " + name + ", which "
                            + (tables.size() == 1 ? "the table lacks." : "none of its tables has.")
                            + nearestColumn(name, tables.keySet()) + remedy(name)));
        }
    }

    static String nearestColumn(String name, Collection<Table> tables) {
        Set<String> names = new TreeSet<>();
        tables.forEach(table -> table.columns().forEach(column -> names.add(column.name())));
        return Spelling.nearest(name, names)
                .map(nearest -> " The nearest is " + nearest + ".")
                .orElse("");
    }

    private static String remedy(String name) {
        return " Correct it, or write ?" + name + " if it is yet to be created.";
    }

    private Stream<Finding> faultsOf(TableView view) {
        return view.faults().stream()
                .map(fault -> fault(traces.of(view.source.name()).keySet(), fault));
    }

    private Finding fault(Collection<String> patterns, String message) {
        boolean stops = patterns.stream().anyMatch(newPatterns::contains);
        return new Finding(stops ? Finding.Verdict.FAILURE : Finding.Verdict.WARNING, TOPIC, message, List.of());
    }

    private static Stream<Finding> derivedColumnsOf(TableView view) {
        Set<String> masked = view.source.columns().stream()
                .filter(column -> !view.maskOf(column).equals(Mask.NONE))
                .map(column -> ColumnName.identity(column.name()))
                .collect(Collectors.toSet());
        return GeneratedColumns.from(masked, view.source).entrySet().stream()
                .map(each -> exposed(view.source.name() + "." + each.getKey(), "is generated from " + each.getValue()));
    }

    /** The two ends of a foreign key hold the same values. */
    private Stream<Finding> halfMaskedKeysOf(Table child) {
        List<Finding> exposed = new ArrayList<>();
        for (ForeignKey key : Objects.requireNonNullElse(child.details().foreignKeys(), List.<ForeignKey>of())) {
            for (int i = 0; i < key.columns().size(); i++) {
                String here = child.name() + "." + key.columns().get(i);
                String there = key.parent() + "." + key.parentColumns().get(i);
                boolean hereIsPlain = isPlain(child.name(), key.columns().get(i));
                if (hereIsPlain != isPlain(key.parent(), key.parentColumns().get(i))
                        && (hereIsPlain
                                || admitted.stream()
                                        .anyMatch(table -> table.name().equals(key.parent())))) {
                    exposed.add(exposed(
                            hereIsPlain ? here : there, "is tied by a foreign key to " + (hereIsPlain ? there : here)));
                }
            }
        }
        return exposed.stream();
    }

    private boolean isPlain(TableName table, String column) {
        return traces.rulesOf(table).maskOf(column).equals(Mask.NONE);
    }

    private static Finding exposed(String column, String how) {
        return Finding.warning(
                TOPIC,
                column + " " + how
                        + ", which a rule protects, and is delivered as it is. Put it in a rule, unless it gives nothing away.",
                List.of());
    }

    private static Finding deliveryOf(TableView view) {
        StringJoiner shown = new StringJoiner(", ", view.source.name() + " delivers ", ".")
                .setEmptyValue(view.source.name() + " delivers no column.");
        StringJoiner dropped = new StringJoiner(", ", " It drops ", ".").setEmptyValue("");
        for (Column column : view.source.columns()) {
            Mask mask = view.maskOf(column);
            (mask.equals(Mask.DROP) ? dropped : shown)
                    .add(column.name() + (mask.equals(Mask.NONE) || mask.equals(Mask.DROP) ? "" : " (" + mask + ")"));
        }
        StringJoiner leftOut = new StringJoiner(", ", " It leaves out ", ".").setEmptyValue("");
        view.rules
                .conditions()
                .forEach(condition ->
                        leftOut.add("rows that fail a condition on " + String.join(" and ", condition.columns())));
        Rule.OPERATIONS.stream().filter(type -> !view.delivers(type)).forEach(type -> leftOut.add("each " + type));
        if (view.rules.any(rule -> rule.skipsUnchanged)) {
            leftOut.add("updates that change no delivered value");
        }
        if (view.rules.any(rule -> !rule.snapshot)) {
            leftOut.add("the first snapshot");
        }
        List<String> key = view.table().primaryKey().stream().map(Column::name).toList();
        return Finding.ok(
                TOPIC,
                shown.toString()
                        + dropped
                        + (key.isEmpty() ? " It has no key." : " Its key is " + String.join(", ", key) + ".")
                        + leftOut);
    }

    private void addSome(Stream<Finding> some) {
        List<Finding> all =
                some.sorted(Comparator.comparing(Finding::verdict).reversed()).toList();
        findings.addAll(all.subList(0, Math.min(MOST_SHOWN, all.size())));
        if (all.size() > MOST_SHOWN) {
            findings.add(new Finding(
                    all.get(MOST_SHOWN).verdict(),
                    TOPIC,
                    (all.size() - MOST_SHOWN) + " more like these are not shown.",
                    List.of()));
        }
    }
}
