package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.state.DatabaseState;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.TableState;
import dev.tailrace.schema.statement.Change;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** What the logged statements make of one table from some moment on, through renames and into its copies. */
final class Lineage {
    /** A table under one name and layout. */
    record Version(TableName name, DeclaredTable definition) {
        Version {
            definition = definition.withDetails(Details.UNKNOWN);
        }
    }

    private final Schema history;
    private final DdlLog log;
    private final List<Version> versions = new ArrayList<>();
    private final Map<TableName, TableState> heirs = new LinkedHashMap<>();
    /** Statements that may be about an heir. */
    private final NavigableMap<StatementPosition, LoggedStatement> due = new TreeMap<>();

    private StatementPosition followedTo;
    private boolean contradicted;

    Lineage(Schema history, DdlLog log, TableName table, StatementPosition from) {
        this.history = history;
        this.log = log;
        followedTo = from;
        inherit(table, history.table(table));
    }

    /** The table and its copies as far as they have been followed. None if all are gone, or no longer known. */
    Set<TableName> heirs() {
        return heirs.keySet();
    }

    /** The oldest first. */
    List<Version> versions() {
        return versions;
    }

    DeclaredTable definitionOf(TableName heir) {
        return requireNonNull(requireNonNull(heirs.get(heir)).definition());
    }

    /** Whether the server accepted a statement that it would have refused for the table as we know it. */
    boolean isContradicted() {
        return contradicted;
    }

    /** Returns whether any statement on the way was about the table. */
    boolean followTo(FilePosition end) {
        StatementPosition to = StatementPosition.at(end);
        heirs().forEach(heir -> due.putAll(layoutChanges(heir, followedTo, to)));
        boolean moved = !due.isEmpty();
        while (!contradicted && !due.isEmpty()) {
            Map.Entry<StatementPosition, LoggedStatement> next = due.pollFirstEntry();
            for (TableName newHeir : follow(next.getValue())) {
                due.putAll(layoutChanges(newHeir, next.getKey().next(), to));
            }
        }
        followedTo = Collections.max(List.of(followedTo, to));
        return moved;
    }

    private Map<StatementPosition, LoggedStatement> layoutChanges(
            TableName table, StatementPosition from, StatementPosition to) {
        Map<StatementPosition, LoggedStatement> statements = log.about(table, from, to);
        statements.values().removeIf(logged -> !logged.statement().changesLayout());
        return statements;
    }

    /** Returns the names that have become heirs. */
    private List<TableName> follow(LoggedStatement logged) {
        Set<TableName> concerned = heirsIn(logged);
        Schema schema = new Schema(history.names());
        concerned.forEach(heir -> schema.put(heir, requireNonNull(heirs.remove(heir))));
        for (TableName table : logged.involved()) {
            // It is not listed, because this schema has none of its other tables. Its character set may have changed.
            schema.put(table.database(), new DatabaseState("", false));
        }
        List<Change> changes = logged.resolvedIn(schema).statement().changes();
        for (Change change : changes) {
            if (change instanceof Change.AlterTable alter) {
                DeclaredTable before = schema.table(alter.name()).definition();
                contradicted |= before != null && alter.alteration().contradicts(before);
            }
        }
        logged.applyTo(schema);
        for (Change change : changes) {
            if (change instanceof Change.CreateTable create && !create.conditional()) {
                schema.drop(create.name());
            }
        }
        List<TableName> added = new ArrayList<>();
        for (TableName table : schema.tableNames()) {
            if (schema.table(table).definition() != null) {
                inherit(table, schema.table(table));
                added.add(table);
            }
        }
        added.removeAll(concerned);
        return added;
    }

    /** A template can have thousands of copies, so only a statement about a whole database looks at them all. */
    private Set<TableName> heirsIn(LoggedStatement logged) {
        Set<TableName> concerned = new HashSet<>(logged.involved().isEmpty() ? heirs() : Set.of());
        logged.involved().stream().map(history::fold).filter(heirs::containsKey).forEach(concerned::add);
        return concerned;
    }

    private void inherit(TableName name, TableState state) {
        heirs.put(name, state);
        versions.add(new Version(name, requireNonNull(state.definition())));
    }
}
