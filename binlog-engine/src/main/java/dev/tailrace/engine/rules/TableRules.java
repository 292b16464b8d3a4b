package dev.tailrace.engine.rules;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.engine.condition.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The rules that reach one table at one moment, and what they say of its columns by name. Immutable. */
record TableRules(List<Reached> rules) {
    record Reached(Rule rule, Trace trace) {
        /** A column that has taken a masked one's name is masked too. One that has taken a kept one's is not kept. */
        Mask maskOf(String identity) {
            Mask mask = rule.kept.isEmpty()
                            || rule.kept.stream()
                                    .anyMatch(name ->
                                            trace.meanings(name.name()).get(0).equals(identity))
                    ? Mask.NONE
                    : Mask.DROP;
            for (Map.Entry<ColumnName, Mask> masked : rule.masks.entrySet()) {
                if (trace.meanings(masked.getKey().name()).contains(identity)) {
                    mask = mask.and(masked.getValue());
                }
            }
            return mask;
        }
    }

    static TableRules of(Rules all, Map<String, Trace> traces) {
        List<Reached> reached = new ArrayList<>();
        traces.forEach((pattern, trace) -> all.of(pattern)
                .forEach(rule -> reached.add(new Reached(trace.whole() ? rule : rule.secretsAlone(), trace))));
        return new TableRules(reached);
    }

    boolean isEmpty() {
        return rules.isEmpty();
    }

    Mask maskOf(String column) {
        String identity = ColumnName.identity(column);
        return rules.stream().map(reached -> reached.maskOf(identity)).reduce(Mask.NONE, Mask::and);
    }

    boolean masksColumns() {
        return any(rule -> !rule.kept.isEmpty() || !rule.masks.isEmpty());
    }

    List<Condition> conditions() {
        return rules.stream()
                .flatMap(reached -> reached.rule.conditions.stream())
                .toList();
    }

    /** Whether a condition may read the column. */
    boolean reads(String column) {
        return rules.stream()
                .anyMatch(reached -> reached.rule.conditions.stream()
                        .flatMap(condition -> condition.columns().stream())
                        .anyMatch(name -> reached.trace.meanings(name).contains(ColumnName.identity(column))));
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
