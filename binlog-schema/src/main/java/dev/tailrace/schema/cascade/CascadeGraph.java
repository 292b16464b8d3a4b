package dev.tailrace.schema.cascade;

import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.TableState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The foreign keys through which a change can reach a sink's tables. It follows a schema as that changes, at the cost of
 * the tables that changed, and does nothing until it is first asked. A table whose keys are unknown is taken for a child
 * of every table.
 */
public final class CascadeGraph {
    private final Schema schema;
    private final Predicate<TableName> admitted;

    /** The tables with a way to an admitted one. One whose way has been dropped may linger, and reaches nothing. */
    private final Set<TableName> parents = new HashSet<>();

    // Of the tables that are admitted or parents: those with keys that cascade, and those whose keys are unknown.
    private final Map<TableName, List<ForeignKey>> children = new HashMap<>();
    private final Set<TableName> unknown = new HashSet<>();

    private final Set<TableName> withoutCascades = new HashSet<>();
    private Set<TableName> newlyUnknown = new HashSet<>();
    private final Deque<TableName> changed = new ArrayDeque<>();
    private boolean watching;

    // What has been worked out since the keys last changed.
    private Map<TableName, ParentCascades> byParent = new HashMap<>();
    private @Nullable ParentCascades ofAnyAdmitted;
    private @Nullable ParentCascades ofAnyFiltered;

    public CascadeGraph(Schema schema, Predicate<TableName> admitted) {
        this.schema = schema;
        this.admitted = admitted;
    }

    /** False only if no change of this table can reach an admitted one. */
    public boolean mayCascade(TableName table) {
        catchUp();
        return !unknown.isEmpty() || (!parents.isEmpty() && parents.contains(table));
    }

    /** Null unless it {@link #mayCascade}. */
    public @Nullable ParentCascades of(TableName table) {
        if (!mayCascade(table)) {
            return null;
        }
        if (parents.contains(table)) {
            return byParent.computeIfAbsent(table, this::prepare);
        }
        // No key is known to point at it, so it reaches what any other such table does.
        if (admitted.test(table)) {
            ofAnyAdmitted = ofAnyAdmitted == null ? prepare(table) : ofAnyAdmitted;
            return ofAnyAdmitted;
        }
        ofAnyFiltered = ofAnyFiltered == null ? prepare(table) : ofAnyFiltered;
        return ofAnyFiltered;
    }

    private ParentCascades prepare(TableName parent) {
        return new ParentCascades(this, linksFrom(parent), !admitted.test(parent));
    }

    /** The admitted tables that any cascade can reach. */
    public Set<TableName> targets() {
        catchUp();
        return Stream.concat(children.keySet().stream(), unknown.stream())
                .filter(admitted)
                .collect(Collectors.toSet());
    }

    /** The tables whose keys matter and have become unknown since the last call. */
    public List<TableName> takeNewlyUnknown() {
        catchUp();
        if (newlyUnknown.isEmpty()) {
            return List.of();
        }
        List<TableName> taken = newlyUnknown.stream().filter(unknown::contains).toList();
        newlyUnknown = new HashSet<>();
        return taken;
    }

    /** The tables whose keys matter and are unknown. */
    public Set<TableName> unknown() {
        catchUp();
        return Collections.unmodifiableSet(unknown);
    }

    /** No key of this table cascades, though the schema cannot say so. That holds until {@link #doubt}. */
    public void ruleOut(TableName table) {
        withoutCascades.add(table);
        changed.add(table);
    }

    /** DDL has named the table. If the schema lacks its definition, that may have changed its keys unseen. */
    public void doubt(TableName table) {
        if (withoutCascades.contains(table)) {
            noteChange(table);
        }
    }

    boolean admits(TableName table) {
        return admitted.test(table);
    }

    /** The keys to this parent that cascade and lie on a way to an admitted table. */
    List<Link> linksFrom(TableName parent) {
        List<Link> links = new ArrayList<>();
        for (TableName child : schema.childrenOf(parent)) {
            for (ForeignKey key : children.getOrDefault(child, List.of())) {
                if (key.parent().equals(parent)) {
                    links.add(Link.of(schema, child, key));
                }
            }
        }
        return links;
    }

    private void catchUp() {
        if (!watching) {
            watching = true;
            changed.addAll(schema.tableNames());
            schema.watch(this::noteChange);
        }
        while (!changed.isEmpty()) {
            place(changed.remove());
        }
    }

    private void noteChange(TableName table) {
        withoutCascades.remove(table);
        changed.add(table);
        if (changed.size() > 2 * schema.tableNames().size() + 1000) {
            // Tables may be made and dropped without end while nobody asks.
            Set<TableName> distinct = new HashSet<>(changed);
            distinct.removeIf(name -> !schema.has(name) && !isPlaced(name));
            changed.clear();
            changed.addAll(distinct);
        }
    }

    private boolean isPlaced(TableName table) {
        return parents.contains(table) || children.containsKey(table) || unknown.contains(table);
    }

    private void place(TableName table) {
        boolean wasPlaced = isPlaced(table);
        if (wasPlaced) {
            forgetCascadesInto(table);
        }
        children.remove(table);
        unknown.remove(table);
        if (wasPlaced && !schema.has(table) && schema.childrenOf(table).isEmpty()) {
            parents.remove(table);
        }
        if (parents.contains(table) || (schema.has(table) && admitted.test(table))) {
            placeByKeys(table);
        }
        if (isPlaced(table)) {
            forgetCascadesInto(table);
        }
    }

    private void forgetCascadesInto(TableName table) {
        ofAnyAdmitted = null;
        ofAnyFiltered = null;
        if (!unknown.isEmpty()) {
            byParent = new HashMap<>();
        }
        Set<TableName> seen = new HashSet<>();
        Deque<TableName> above = new ArrayDeque<>(List.of(table));
        while (!above.isEmpty() && !byParent.isEmpty()) {
            TableName next = above.remove();
            if (seen.add(next)) {
                byParent.remove(next);
                children.getOrDefault(next, List.of()).forEach(key -> above.add(key.parent()));
            }
        }
    }

    private void placeByKeys(TableName table) {
        List<ForeignKey> keys = keysOf(table);
        if (keys == null) {
            unknown.add(table);
            newlyUnknown.add(table);
            return;
        }
        for (ForeignKey key : keys) {
            if (key.cascades()) {
                children.computeIfAbsent(table, any -> new ArrayList<>()).add(key);
                if (parents.add(key.parent())) {
                    changed.add(key.parent());
                }
            }
        }
    }

    /** Null if they are unknown. */
    private @Nullable List<ForeignKey> keysOf(TableName table) {
        TableState state = schema.table(table);
        DeclaredTable definition = state.definition();
        if (withoutCascades.contains(table) || state.equals(TableState.VIEW) || schema.isSurelyAbsent(table)) {
            return List.of();
        }
        if (definition == null) {
            return null;
        }
        if (!definition.isInnoDb()) {
            return List.of();
        }
        return definition.details().foreignKeys() == null
                ? null
                : definition.details().foreignKeysOf(table);
    }
}
