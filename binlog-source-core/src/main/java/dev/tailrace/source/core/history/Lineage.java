package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.state.DatabaseState;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.TableState;
import dev.tailrace.schema.statement.Change;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the logged statements make of one table from some moment on, through renames and into its copies. */
final class Lineage {
    /** A table under one name and definition. */
    record Version(TableName name, DeclaredTable definition) {}

    private final Schema history;
    private final DdlLog log;
    private final List<Version> versions = new ArrayList<>();
    private Map<TableName, TableState> heirs;
    private Moment followedTo;
    private boolean contradicted;

    Lineage(Schema history, DdlLog log, TableName table, Moment from) {
        this.history = history;
        this.log = log;
        followedTo = from;
        heirs = Map.of(table, history.table(table));
        noteVersions();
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
        boolean moved = false;
        Map.Entry<Moment, LoggedStatement> next;
        while (!contradicted && (next = log.firstAbout(heirs(), followedTo, Moment.at(end))) != null) {
            follow(next.getValue());
            followedTo = next.getKey().next();
            moved = true;
        }
        return moved;
    }

    private void follow(LoggedStatement logged) {
        Schema schema = new Schema(history.names());
        heirs.forEach(schema::put);
        for (TableName table : logged.involved()) {
            // It is not listed, because this schema has none of its other tables.
            schema.put(
                    table.database(),
                    new DatabaseState(history.database(table.database()).charset(), false));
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
        heirs = new LinkedHashMap<>();
        for (TableName table : schema.tableNames()) {
            if (schema.table(table).definition() != null) {
                heirs.put(table, schema.table(table));
            }
        }
        noteVersions();
    }

    private void noteVersions() {
        heirs().forEach(heir -> versions.add(new Version(heir, definitionOf(heir))));
    }
}
