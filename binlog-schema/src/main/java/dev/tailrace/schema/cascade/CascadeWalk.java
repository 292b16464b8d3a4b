package dev.tailrace.schema.cascade;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Follows one kind of change down every key that it can set off, and finds where a replay could go wrong. */
final class CascadeWalk {
    /** A key acting on its child. */
    private record Step(Link link, boolean parentDeleted) {
        boolean deletes() {
            return parentDeleted && link.action(true) == ForeignKey.Action.CASCADE;
        }
    }

    private final CascadeGraph graph;
    private final Map<TableName, List<Link>> links = new HashMap<>();
    private final Map<TableName, List<Step>> stepsByChild = new LinkedHashMap<>();
    private final Deque<Step> pending = new ArrayDeque<>();
    private final Set<TableName> inexact = new HashSet<>();

    CascadeWalk(CascadeGraph graph) {
        this.graph = graph;
    }

    /** @param valuesKnown whether the row's images hold all that the key needs */
    void startAt(Link link, boolean parentDeleted, boolean valuesKnown) {
        take(link, parentDeleted);
        if (!valuesKnown) {
            inexact.add(link.child());
        }
    }

    Cascade finish(boolean ofFilteredParent) {
        for (TableName table : graph.unknown()) {
            inexact.add(table);
            for (Link link : linksFrom(table)) {
                take(link, true);
                take(link, false);
            }
        }
        while (!pending.isEmpty()) {
            descend(pending.remove());
        }
        stepsByChild.forEach((child, steps) -> {
            if (!graph.admits(child) || !canBeReplayed(steps)) {
                inexact.add(child);
            }
        });
        spreadInexact();
        return result(ofFilteredParent);
    }

    private List<Link> linksFrom(TableName parent) {
        return links.computeIfAbsent(parent, graph::linksFrom);
    }

    private void take(Link link, boolean parentDeleted) {
        if (link.acts(parentDeleted)) {
            Step step = new Step(link, parentDeleted);
            List<Step> steps = stepsByChild.computeIfAbsent(link.child(), any -> new ArrayList<>());
            if (!steps.contains(step)) {
                steps.add(step);
                pending.add(step);
            }
        }
    }

    private void descend(Step step) {
        for (Link next : linksFrom(step.link.child())) {
            if (step.deletes() || !Collections.disjoint(step.link.columns(), next.parentColumns())) {
                take(next, step.deletes());
            }
        }
    }

    /**
     * A step that rewrites a column changes which rows another step finds by it. InnoDB takes them in the order of the
     * parent's indexes, which the history does not have.
     */
    private static boolean canBeReplayed(List<Step> steps) {
        for (Step step : steps) {
            if (!step.link.comparable()) {
                return false;
            }
            if (!step.deletes()
                    && (step.link.feedsGeneratedColumn()
                            || steps.stream()
                                    .anyMatch(other -> !other.equals(step)
                                            && !Collections.disjoint(step.link.columns(), other.link.columns())))) {
                return false;
            }
        }
        return true;
    }

    private void spreadInexact() {
        Deque<TableName> above = new ArrayDeque<>(inexact);
        while (!above.isEmpty()) {
            for (Link link : linksFrom(above.remove())) {
                List<Step> steps = stepsByChild.getOrDefault(link.child(), List.of());
                if (steps.stream().anyMatch(step -> step.link.equals(link)) && inexact.add(link.child())) {
                    above.add(link.child());
                }
            }
        }
    }

    private Cascade result(boolean ofFilteredParent) {
        inexact.removeIf(table -> !graph.admits(table));
        Set<TableName> tables =
                new TreeSet<>(Comparator.comparing(TableName::database).thenComparing(TableName::table));
        tables.addAll(inexact);
        Map<TableName, List<Reference>> references = new HashMap<>();
        stepsByChild.forEach((child, steps) -> {
            if (graph.admits(child)) {
                tables.add(child);
                steps.stream()
                        .map(Step::link)
                        .distinct()
                        .filter(Link::comparable)
                        .map(Link::reference)
                        .forEach(reference -> references
                                .computeIfAbsent(reference.key().parent(), any -> new ArrayList<>())
                                .add(reference));
            }
        });
        references.replaceAll((parent, keys) -> List.copyOf(keys));
        return tables.isEmpty()
                ? Cascade.NONE
                : new Cascade(List.copyOf(tables), inexact, references, ofFilteredParent);
    }
}
