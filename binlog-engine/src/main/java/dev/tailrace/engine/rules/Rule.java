package dev.tailrace.engine.rules;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.engine.condition.Condition;
import dev.tailrace.engine.filter.NamePattern;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a sink gets of the tables that match a pattern. Immutable: each method returns a changed copy, or throws a
 * {@link ConfigurationException}. A {@code ?} before a column's name says that the table may lack it.
 */
public final class Rule {
    static final Set<ChangeType> OPERATIONS = Collections.unmodifiableSet(
            EnumSet.of(ChangeType.INSERT, ChangeType.UPDATE, ChangeType.DELETE, ChangeType.TRUNCATE));

    final NamePattern tables;
    /** Empty for all. */
    List<ColumnName> kept = List.of();

    Map<ColumnName, Mask> masks = Map.of();
    List<Condition> conditions = List.of();
    Set<ChangeType> operations = OPERATIONS;
    boolean snapshot = true;
    boolean skipsUnchanged;
    /** Empty for the table's own. */
    List<ColumnName> key = List.of();

    private Rule(NamePattern tables) {
        this.tables = tables;
    }

    /** @param pattern such as {@code shop.users} or {@code shop.log_*} */
    public static Rule table(String pattern) {
        return new Rule(NamePattern.parse(pattern));
    }

    /** Delivers only these columns, and so none that is added later. */
    public Rule keep(String... columns) {
        return with(rule -> rule.kept = joined(kept, some(columns)));
    }

    public Rule drop(String... columns) {
        return masking(Mask.DROP, columns);
    }

    /** Delivers HMAC-SHA-256 of each value's text, in hexadecimal. */
    public Rule hash(String... columns) {
        return masking(Mask.HASH, columns);
    }

    /** Delivers NULL. */
    public Rule blank(String... columns) {
        return masking(Mask.BLANK, columns);
    }

    /** Delivers the first characters of text, or the first bytes of binary data. */
    public Rule truncate(String column, int length) {
        if (length < 0) {
            throw new ConfigurationException("A length cannot be negative.");
        }
        return masking(new Mask(Mask.Kind.TRUNCATE, length), column);
    }

    /** Delivers only the rows for which a condition in SQL is true. */
    public Rule where(String condition) {
        return with(rule -> rule.conditions = joined(conditions, List.of(Condition.parse(condition))));
    }

    /** Delivers only these of INSERT, UPDATE, DELETE and TRUNCATE. */
    public Rule operations(ChangeType... types) {
        Set<ChangeType> chosen = Set.copyOf(List.of(types));
        if (!OPERATIONS.containsAll(chosen)) {
            throw notAnOperation();
        }
        return with(rule -> rule.operations = chosen);
    }

    /** The same by their names, in any letter case. */
    public Rule operations(List<String> names) {
        return operations(names.stream()
                .map(name -> OPERATIONS.stream()
                        .filter(type -> type.name().equalsIgnoreCase(name.strip()))
                        .findAny()
                        .orElseThrow(Rule::notAnOperation))
                .toArray(ChangeType[]::new));
    }

    /** Leaves the tables out of the snapshot with which a sink begins. */
    public Rule withoutSnapshot() {
        return with(rule -> rule.snapshot = false);
    }

    /** Leaves out the updates that change no delivered value. */
    public Rule skipUnchanged() {
        return with(rule -> rule.skipsUnchanged = true);
    }

    /** Delivers the tables as if these columns were their primary key, which is what a record's key is made of. */
    public Rule key(String... columns) {
        return with(rule -> rule.key = some(columns));
    }

    boolean keepsSecrets() {
        return !kept.isEmpty() || !masks.isEmpty() || !conditions.isEmpty();
    }

    boolean leavesOutOperations() {
        return !operations.equals(OPERATIONS);
    }

    /** What holds for a table that was only made LIKE one of these. */
    Rule secretsAlone() {
        return with(rule -> {
            rule.operations = OPERATIONS;
            rule.snapshot = true;
            rule.skipsUnchanged = false;
            rule.key = List.of();
        });
    }

    /** Every column that it names. */
    List<ColumnName> columns() {
        List<ColumnName> columns = new ArrayList<>(masks.keySet());
        columns.addAll(kept);
        columns.addAll(key);
        conditions.forEach(condition -> condition.columns().forEach(name -> columns.add(new ColumnName(name, false))));
        return columns;
    }

    /** One line for each thing that it does to a copy of a table. */
    List<String> effects() {
        List<String> effects = new ArrayList<>();
        masks.forEach((column, mask) ->
                effects.add(mask.kind() + " " + mask.length() + " " + ColumnName.identity(column.name())));
        kept.forEach(column -> effects.add("KEEP " + ColumnName.identity(column.name())));
        conditions.forEach(condition -> effects.add("WHERE " + condition));
        OPERATIONS.stream().filter(type -> !operations.contains(type)).forEach(type -> effects.add("NO " + type));
        if (!key.isEmpty()) {
            effects.add("KEY " + key);
        }
        return effects;
    }

    private Rule masking(Mask mask, String... columns) {
        Map<ColumnName, Mask> all = new LinkedHashMap<>(masks);
        ColumnName.parse(columns).forEach(column -> all.merge(column, mask, Mask::and));
        return with(rule -> rule.masks = all);
    }

    private static List<ColumnName> some(String... columns) {
        if (columns.length == 0) {
            throw new ConfigurationException("It names no column. Name some, or remove it.");
        }
        return ColumnName.parse(columns);
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static ConfigurationException notAnOperation() {
        return new ConfigurationException("The operations are insert, update, delete and truncate.");
    }

    private Rule with(Consumer<Rule> change) {
        Rule copy = new Rule(tables);
        copy.kept = kept;
        copy.masks = masks;
        copy.conditions = conditions;
        copy.operations = operations;
        copy.snapshot = snapshot;
        copy.skipsUnchanged = skipsUnchanged;
        copy.key = key;
        change.accept(copy);
        return copy;
    }
}
