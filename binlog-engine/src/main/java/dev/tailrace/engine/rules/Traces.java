package dev.tailrace.engine.rules;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * Which patterns reach each table at the reader's position: by its name, or because DDL has led them there. A name that a
 * rule has reached stays under it, so that reloading a dump does not shake it off.
 */
final class Traces {
    private final Rules rules;
    private final Map<TableName, Map<String, Trace>> stored;
    /** What has changed since the last boundary, and is undone if the connection fails first. */
    private final Map<TableName, Map<String, Trace>> pending = new HashMap<>();

    Traces(Rules rules, Map<TableName, Map<String, Trace>> stored) {
        this.rules = rules;
        this.stored = stored;
    }

    /** By pattern. It may have patterns that only an earlier configuration had. */
    Map<String, Trace> of(TableName table) {
        Map<String, Trace> traces = new LinkedHashMap<>();
        ShadowTables.originalsOf(table).forEach(original -> traces.putAll(own(original)));
        own(table).forEach((pattern, trace) -> traces.merge(pattern, trace, Trace::replacedBy));
        return traces;
    }

    TableRules rulesOf(TableName table) {
        TableName changed = ShadowTables.subjectOfNotes(table);
        return changed != null && rulesOf(changed).any(Rule::keepsSecrets)
                ? TableRules.noRows()
                : TableRules.of(rules, of(table));
    }

    Map<String, Trace> own(TableName table) {
        Map<String, Trace> traces = new LinkedHashMap<>(recorded(table));
        rules.patternsMatching(table).forEach(pattern -> traces.merge(pattern, Trace.BY_NAME, Trace::replacedBy));
        return traces;
    }

    private Map<String, Trace> recorded(TableName table) {
        return pending.getOrDefault(table, stored.getOrDefault(table, Map.of()));
    }

    /** The tables that DDL has led a pattern to, or of whose columns something is known. */
    Set<TableName> tables() {
        Set<TableName> tables = new HashSet<>(stored.keySet());
        tables.addAll(pending.keySet());
        return tables;
    }

    /** The changes of one statement are one step, as in a swap. */
    void follow(List<SchemaChange> statement) {
        Map<TableName, Map<String, Trace>> after = new HashMap<>();
        for (SchemaChange change : statement) {
            TableName from = change.oldName();
            TableName to = change.newName();
            if (from != null && !from.equals(to)) {
                after.putIfAbsent(from, ofVacated(from));
            }
            if (to != null) {
                after.put(to, from == null ? ofCreated(to, change) : ofChanged(from, to, change));
            }
        }
        after.forEach(this::put);
    }

    void dropDatabase(String database) {
        tables().stream()
                .filter(table -> table.database().equals(database))
                .forEach(table -> put(table, ofVacated(table)));
    }

    /** What must be remembered of a name that no table has any more. */
    private Map<String, Trace> ofVacated(TableName name) {
        Map<String, Trace> traces = ShadowTables.originalsOf(name).isEmpty() ? own(name) : new HashMap<>();
        traces.replaceAll((pattern, trace) -> trace.renamedAlone());
        return traces;
    }

    private Map<String, Trace> ofChanged(TableName from, TableName to, SchemaChange change) {
        Map<String, Trace> incoming = of(from);
        rules.patternsMatching(to).forEach(pattern -> incoming.putIfAbsent(pattern, Trace.BY_NAME));
        Table before = change.before();
        if (before != null) {
            ColumnMoves moves = new ColumnMoves(before, change);
            incoming.replaceAll((pattern, trace) ->
                    trace.moving(rules.columnsOf(pattern), (name, known) -> known.through(moves, name)));
        }
        Map<String, Trace> traces = own(to);
        incoming.forEach((pattern, trace) -> traces.merge(pattern, trace, Trace::replacedBy));
        return traces;
    }

    private Map<String, Trace> ofCreated(TableName name, SchemaChange change) {
        Map<String, Trace> traces = of(name);
        Table table = change.after();
        if (table != null && ShadowTables.originalsOf(name).isEmpty()) {
            List<String> byName = rules.patternsMatching(name);
            traces.entrySet()
                    .removeIf(each ->
                            !byName.contains(each.getKey()) && !resembles(table, each.getKey(), each.getValue()));
        }
        TableName model = change.model();
        if (model != null) {
            of(model).forEach((pattern, trace) -> {
                if (rules.keepSecrets(pattern)) {
                    traces.merge(pattern, new Trace(false, trace.columns()), Trace::replacedBy);
                }
            });
        }
        if (table != null) {
            traces.replaceAll((pattern, trace) -> trace.renamedAlone().seenIn(table, rules.columnsOf(pattern)));
        }
        return traces;
    }

    /** Whether the table may be one of the pattern's under another name, to go by its columns. */
    boolean resembles(Table table, String pattern, Trace trace) {
        List<ColumnName> named = rules.columnsOf(pattern);
        Predicate<ColumnName> found = name -> trace.find(name.name(), table).isPresent();
        return rules.of(pattern).stream()
                        .flatMap(rule -> rule.masks.keySet().stream())
                        .anyMatch(found)
                || (named.stream().anyMatch(found)
                        && named.stream()
                                .allMatch(found.or(ColumnName::optional)
                                        .or(name -> trace.of(name.name()).state() == Whereabouts.State.DROPPED)));
    }

    /** Under an exact name a column is expected anyway. */
    void see(Table table) {
        Map<String, Trace> traces = of(table.name());
        traces.replaceAll((pattern, trace) -> trace.seenIn(
                table,
                rules.of(pattern).stream()
                        .filter(rule -> !rule.tables.isExact())
                        .flatMap(rule -> rule.masks.keySet().stream())
                        .toList()));
        put(table.name(), traces);
    }

    /** Keeps only what the table's name alone would not tell. */
    void put(TableName table, Map<String, Trace> traces) {
        Map<String, Trace> telling = new TreeMap<>(traces);
        telling.keySet().retainAll(rules.patterns());
        rules.patternsMatching(table).forEach(pattern -> telling.remove(pattern, Trace.BY_NAME));
        if (!telling.equals(recorded(table))) {
            pending.put(table, telling);
        }
    }

    /** As it was stored, with the patterns that have been removed since. */
    Map<TableName, Map<String, Trace>> stored() {
        return stored;
    }

    void rollBack() {
        pending.clear();
    }

    boolean hasPending() {
        return !pending.isEmpty();
    }

    /** Hands over what must be stored with the position. */
    void commit(BiConsumer<TableName, Map<String, Trace>> changed) {
        pending.forEach(changed);
        pending.forEach((table, traces) -> stored.compute(table, (any, old) -> traces.isEmpty() ? null : traces));
        pending.clear();
    }
}
