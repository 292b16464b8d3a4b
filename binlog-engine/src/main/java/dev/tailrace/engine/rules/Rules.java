package dev.tailrace.engine.rules;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.filter.NamePattern;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All the rules of one sink. Immutable. */
public final class Rules {
    public static final Rules NONE = new Rules(List.of(), null, false);
    private static final int MAX_RULES = 10_000;

    /** By the identity of their pattern, which is what is followed through renames. */
    private final Map<String, List<Rule>> byPattern = new LinkedHashMap<>();

    // Thousands of exact names cost a look-up each.
    private final Map<String, List<String>> exact = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, NamePattern> wildcards = new LinkedHashMap<>();

    private final @Nullable HashKey hashKey;
    private final boolean sinkNeedsKeys;

    /** @throws ConfigurationException if a rule hashes and there is no key */
    public Rules(List<Rule> rules, byte @Nullable [] hashKey, boolean sinkNeedsKeys) {
        if (rules.size() > MAX_RULES) {
            throw new ConfigurationException("A sink takes at most " + MAX_RULES + " rules. Use patterns with *.");
        }
        for (Rule rule : rules) {
            byPattern
                    .computeIfAbsent(rule.tables.identity(), any -> new ArrayList<>())
                    .add(rule);
        }
        byPattern.forEach((pattern, its) -> {
            TableName name = its.get(0).tables.exactName();
            if (name == null) {
                wildcards.put(pattern, its.get(0).tables);
            } else {
                exact.computeIfAbsent(name.toString(), any -> new ArrayList<>()).add(pattern);
            }
        });
        this.hashKey = hashKey == null || hashKey.length == 0 ? null : new HashKey(hashKey);
        this.sinkNeedsKeys = sinkNeedsKeys;
        if (this.hashKey == null && byPattern.keySet().stream().anyMatch(this::hashes)) {
            throw new ConfigurationException("A rule hashes a column, which takes a secret in 'hash-key'."
                    + " Without one, anyone could find a value by hashing guesses.");
        }
    }

    public boolean isEmpty() {
        return byPattern.isEmpty();
    }

    Set<String> patterns() {
        return byPattern.keySet();
    }

    /** Empty for a pattern that an earlier configuration had. */
    List<Rule> of(String pattern) {
        return byPattern.getOrDefault(pattern, List.of());
    }

    List<String> patternsMatching(TableName table) {
        List<String> matching = new ArrayList<>(exact.getOrDefault(table.toString(), List.of()));
        matching.removeIf(pattern -> !of(pattern).get(0).tables.matches(table));
        wildcards.forEach((pattern, tables) -> {
            if (tables.matches(table)) {
                matching.add(pattern);
            }
        });
        return matching;
    }

    List<ColumnName> columnsOf(String pattern) {
        return of(pattern).stream().flatMap(rule -> rule.columns().stream()).toList();
    }

    boolean keepSecrets() {
        return patterns().stream().anyMatch(this::keepSecrets);
    }

    boolean keepSecrets(String pattern) {
        return of(pattern).stream().anyMatch(Rule::keepsSecrets);
    }

    boolean hashes(String pattern) {
        return of(pattern).stream().anyMatch(rule -> rule.masks.containsValue(Mask.HASH));
    }

    @Nullable
    HashKey hashKey() {
        return hashKey;
    }

    boolean sinkNeedsKeys() {
        return sinkNeedsKeys;
    }
}
