package dev.tailrace.engine.rules;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.Renaming;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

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

    private Map<String, Trace> own(TableName table) {
        Map<String, Trace> traces = new LinkedHashMap<>(recorded(table));
        rules.patternsMatching(table).forEach(pattern -> traces.merge(pattern, Trace.BY_NAME, Trace::replacedBy));
        return traces;
    }

    private Map<String, Trace> recorded(TableName table) {
        return pending.getOrDefault(table, stored.getOrDefault(table, Map.of()));
    }

    /** The changes of one statement are one step, as in a swap. */
    void follow(List<SchemaChange> statement) {
        Map<TableName, Map<String, Trace>> after = new HashMap<>();
        for (SchemaChange change : statement) {
            TableName from = change.oldName();
            if (from != null && !ShadowTables.originalsOf(from).isEmpty()) {
                after.putIfAbsent(from, Map.of());
            }
            TableName to = change.newName();
            if (to != null) {
                after.put(to, from == null ? ofCreated(to, change) : ofChanged(from, to, change));
            }
        }
        after.forEach(this::put);
    }

    private Map<String, Trace> ofChanged(TableName from, TableName to, SchemaChange change) {
        Map<String, Trace> incoming = of(from);
        rules.patternsMatching(to).forEach(pattern -> incoming.putIfAbsent(pattern, Trace.BY_NAME));
        Map<String, Trace> traces = own(to);
        incoming.forEach((pattern, trace) ->
                traces.merge(pattern, trace.through(change, columnsOf(pattern)), Trace::replacedBy));
        return traces;
    }

    private Map<String, Trace> ofCreated(TableName table, SchemaChange change) {
        Map<String, Trace> traces = of(table);
        TableName model = change.model();
        if (model != null) {
            of(model).forEach((pattern, trace) -> {
                if (rules.of(pattern).stream().anyMatch(Rule::keepsSecrets)) {
                    traces.merge(pattern, new Trace(false, trace.columns()), Trace::replacedBy);
                }
            });
        }
        Table created = change.after();
        if (created != null) {
            traces.replaceAll((pattern, trace) -> trace.anew(created));
        }
        return traces;
    }

    /** Notes the masked columns that the table has, so that one which vanishes without a logged cause is missed. */
    void see(Table table) {
        Map<String, Trace> traces = of(table.name());
        traces.replaceAll((pattern, trace) -> {
            Trace seen = trace;
            for (Rule rule : rules.of(pattern)) {
                for (ColumnName column : rule.masks.keySet()) {
                    if (!rule.tables.isExact()
                            && table.column(column.name()).isPresent()
                            && trace.meanings(column.name()).size() == 1) {
                        seen = seen.with(column.name(), List.of(column.name()));
                    }
                }
            }
            return seen;
        });
        put(table.name(), traces);
    }

    /** Leads these patterns back from today's names to those at the reader's position. */
    void anticipate(List<Renaming> ahead, Set<String> patterns) {
        Traces today = new Traces(rules, new HashMap<>());
        for (int i = ahead.size() - 1; i >= 0; i--) {
            today.undo(ahead.get(i), patterns);
        }
        today.pending.forEach((table, earlier) -> {
            Map<String, Trace> traces = own(table);
            earlier.forEach(
                    (pattern, trace) -> traces.merge(pattern, trace, (known, guessed) -> guessed.replacedBy(known)));
            put(table, traces);
        });
    }

    private void undo(Renaming renaming, Set<String> patterns) {
        Map<String, Trace> later = of(renaming.to());
        later.keySet().retainAll(patterns);
        List<TableName> tables = new ArrayList<>(List.of(renaming.from()));
        if (!renaming.columns().isEmpty()) {
            // What a shadow's column was called, the original's still is.
            tables.addAll(ShadowTables.originalsOf(renaming.from()));
        }
        for (TableName table : tables) {
            Map<String, Trace> traces = own(table);
            later.forEach((pattern, trace) ->
                    traces.merge(pattern, trace.before(renaming.columns(), columnsOf(pattern)), Trace::replacedBy));
            put(table, traces);
        }
    }

    private List<ColumnName> columnsOf(String pattern) {
        return rules.of(pattern).stream()
                .flatMap(rule -> rule.columns().stream())
                .toList();
    }

    /** Keeps only what the table's name alone would not tell. */
    private void put(TableName table, Map<String, Trace> traces) {
        Map<String, Trace> telling = new TreeMap<>(traces);
        telling.keySet().retainAll(rules.patterns());
        rules.patternsMatching(table).forEach(pattern -> telling.remove(pattern, Trace.BY_NAME));
        if (!telling.equals(recorded(table))) {
            pending.put(table, telling);
        }
    }

    /** The tables that DDL has led a pattern to, or for whose columns it has a trace. */
    Map<TableName, Trace> tracesOf(String pattern) {
        Map<TableName, Trace> found = new HashMap<>();
        stored.forEach((table, traces) -> {
            Trace trace = traces.get(pattern);
            if (trace != null) {
                found.put(table, trace);
            }
        });
        return found;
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
