package dev.tailrace.engine.rules;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.engine.condition.Condition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules that reach one table at one moment, and what they say of its columns by name. Immutable. */
final class TableRules {
    record Reached(Rule rule, Trace trace) {}

    private final List<Reached> rules;
    // By the identities of columns.
    private final Map<String, Mask> masks = new HashMap<>();
    private final List<Set<String>> keptByEach = new ArrayList<>();
    private final Set<String> read = new HashSet<>();

    private TableRules(List<Reached> rules) {
        this.rules = rules;
        for (Reached reached : rules) {
            Rule rule = reached.rule;
            rule.masks.forEach((name, mask) -> reached.trace
                    .of(name.name())
                    .masked(ColumnName.identity(name.name()))
                    .forEach(column -> masks.merge(column, mask, Mask::and)));
            if (!rule.kept.isEmpty()) {
                keptByEach.add(meant(rule.kept.stream().map(ColumnName::name), reached.trace));
            }
            read.addAll(
                    meant(rule.conditions.stream().flatMap(condition -> condition.columns().stream()), reached.trace));
        }
    }

    static TableRules of(Rules all, Map<String, Trace> traces) {
        List<Reached> reached = new ArrayList<>();
        traces.forEach((pattern, trace) -> all.of(pattern)
                .forEach(rule -> reached.add(new Reached(trace.whole() ? rule : rule.secretsAlone(), trace))));
        return new TableRules(reached);
    }

    static TableRules noRows() {
        return new TableRules(List.of(new Reached(Rule.table("*.*").where("FALSE"), Trace.BY_NAME)));
    }

    private static Set<String> meant(Stream<String> names, Trace trace) {
        return names.flatMap(name -> trace.of(name).meant(ColumnName.identity(name)).stream())
                .collect(Collectors.toSet());
    }

    List<Reached> rules() {
        return rules;
    }

    boolean isEmpty() {
        return rules.isEmpty();
    }

    Mask maskOf(String column) {
        String identity = ColumnName.identity(column);
        return keptByEach.stream().allMatch(kept -> kept.contains(identity)) ? maskNamed(identity) : Mask.DROP;
    }

    /** A mask for {@code *.ssn} reaches the column {@code user.ssn}, as Debezium's regular expressions do. */
    private Mask maskNamed(String identity) {
        Mask mask = masks.getOrDefault(identity, Mask.NONE);
        for (int dot = identity.indexOf('.'); dot >= 0; dot = identity.indexOf('.', dot + 1)) {
            mask = mask.and(masks.getOrDefault("*" + identity.substring(dot), Mask.NONE));
        }
        return mask;
    }

    boolean masksColumns() {
        return !masks.isEmpty() || !keptByEach.isEmpty();
    }

    List<Condition> conditions() {
        return rules.stream()
                .flatMap(reached -> reached.rule.conditions.stream())
                .toList();
    }

    /** Whether a condition may read the column. */
    boolean reads(String column) {
        return read.contains(ColumnName.identity(column));
    }

    /** Whether a rule keeps, masks or reads the column by name. */
    boolean names(String column) {
        String identity = ColumnName.identity(column);
        return masks.containsKey(identity)
                || read.contains(identity)
                || keptByEach.stream().anyMatch(kept -> kept.contains(identity));
    }

    boolean delivers(ChangeType type) {
        return type.isOfSnapshot() || !any(rule -> !rule.operations.contains(type));
    }

    boolean any(Predicate<Rule> test) {
        for (Reached reached : rules) {
            if (test.test(reached.rule)) {
                return true;
            }
        }
        return false;
    }
}
