package dev.tailrace.engine.rules;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.table.Renaming;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.filter.NamePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a sink's rules differ from those of its checkpoint, and what that means for the traces at its position. */
final class RuleEdits {
    private final Rules rules;
    private final Traces traces;
    private final Map<String, String> digests;
    private final Map<String, String> storedDigests;
    /** The patterns that are new, or whose rules are. */
    private final Set<String> edited = new HashSet<>();

    private final Map<String, NamePattern> removed = new HashMap<>();

    RuleEdits(Rules rules, Traces traces, Map<String, String> digests, Map<String, String> storedDigests) {
        this.rules = rules;
        this.traces = traces;
        this.digests = digests;
        this.storedDigests = storedDigests;
        digests.forEach((pattern, digest) -> {
            if (!digest.equals(storedDigests.get(pattern))) {
                edited.add(pattern);
            }
        });
        storedDigests.keySet().stream()
                .filter(pattern -> !digests.containsKey(pattern))
                .forEach(pattern -> removed.put(pattern, NamePattern.parse(pattern)));
    }

    Set<String> editedPatterns() {
        return edited;
    }

    CheckpointEntry toEntry() {
        return StoredRules.entryOf(digests);
    }

    boolean outdateCopyOf(TableName table) {
        Set<String> patterns = new HashSet<>(traces.of(table).keySet());
        patterns.addAll(traces.stored().getOrDefault(table, Map.of()).keySet());
        List<TableName> names = new ArrayList<>(ShadowTables.originalsOf(table));
        names.add(table);
        removed.forEach((pattern, tables) -> {
            if (names.stream().anyMatch(tables::matches)) {
                patterns.add(pattern);
            }
        });
        return patterns.stream()
                .anyMatch(
                        pattern -> !digests.getOrDefault(pattern, "").equals(storedDigests.getOrDefault(pattern, "")));
    }

    /** A rule that is rewritten with its table's new name goes on protecting the other tables that it had reached. */
    void carryOver() {
        traces.stored()
                .forEach((table, its) -> its.forEach((pattern, trace) -> {
                    if (removed.containsKey(pattern)
                            && !requireNonNull(removed.get(pattern)).matches(table)) {
                        rules.patternsMatching(table).stream()
                                .filter(successor ->
                                        !storedDigests.containsKey(successor) && rules.keepSecrets(successor))
                                .forEach(successor -> carry(pattern, trace, successor));
                    }
                }));
    }

    /** @param renamed tells what the successor calls the columns of the removed pattern */
    private void carry(String pattern, Trace renamed, String successor) {
        traces.stored().forEach((table, its) -> {
            Trace trace = its.get(pattern);
            Map<String, Trace> now = traces.own(table);
            if (trace != null && !now.containsKey(successor)) {
                Map<String, Whereabouts> columns = new TreeMap<>(trace.columns());
                renamed.columns().forEach((name, there) -> {
                    Whereabouts here = trace.of(name);
                    columns.put(
                            there.column(),
                            here.state() == Whereabouts.State.UNSEEN ? here.at(Whereabouts.State.PRESENT, name) : here);
                });
                now.put(successor, new Trace(false, columns));
                traces.put(table, now);
            }
        });
    }

    /** Edited rules use today's names, so their columns are led back from there to the reader's position. */
    void anticipate(List<Renaming> ahead, Function<TableName, @Nullable Table> atPosition) {
        for (TableName name : traces.tables()) {
            Table table = atPosition.apply(name);
            if (table != null) {
                edit(
                        name,
                        (pattern, trace) -> trace.moving(
                                rules.columnsOf(pattern),
                                (column, known) -> table.column(column).isPresent()
                                        ? known.givingWayTo(known.at(Whereabouts.State.PRESENT, column))
                                        : known));
            }
        }
        Traces earlier = new Traces(rules, new HashMap<>());
        for (int i = ahead.size() - 1; i >= 0; i--) {
            undo(ahead.get(i), earlier);
        }
        for (TableName table : earlier.tables()) {
            Map<String, Trace> known = traces.own(table);
            earlier.own(table)
                    .forEach((pattern, led) -> known.merge(
                            pattern,
                            led,
                            (stored, any) -> stored.moving(
                                    rules.columnsOf(pattern),
                                    (name, was) -> led.of(name).state() == Whereabouts.State.UNSEEN
                                            ? was
                                            : was.givingWayTo(led.of(name)))));
            traces.put(table, known);
        }
    }

    private void edit(TableName table, BiFunction<String, Trace, Trace> step) {
        Map<String, Trace> its = traces.own(table);
        its.replaceAll((pattern, trace) -> edited.contains(pattern) ? step.apply(pattern, trace) : trace);
        traces.put(table, its);
    }

    private void undo(Renaming renaming, Traces earlier) {
        Map<String, Trace> later = earlier.of(renaming.to());
        later.keySet().retainAll(edited);
        List<TableName> tables = new ArrayList<>(List.of(renaming.from()));
        if (renaming.from().equals(renaming.to())) {
            // What a shadow's columns were, the original's still are.
            tables.addAll(ShadowTables.originalsOf(renaming.from()));
        }
        for (TableName table : tables) {
            Map<String, Trace> its = earlier.own(table);
            later.forEach((pattern, trace) -> its.merge(
                    pattern,
                    trace.moving(rules.columnsOf(pattern), (name, known) -> known.before(renaming)),
                    Trace::replacedBy));
            earlier.put(table, its);
        }
    }
}
