package dev.tailrace.sql.undo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFacts;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sql.script.ClientScript;
import dev.tailrace.sql.script.ReplayScript;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the chosen changes, and the DDL that came after them, for a script that takes them back. Nothing can be
 * written before the log's end, because the last change comes first and the tables' names of today are not known
 * sooner. For one thread.
 */
public final class Undo implements AutoCloseable {
    private final RowSpool spool;
    private final TableFilter chosenTables;
    private final boolean fromFiles;
    private final Set<TableName> withKnownKeys = new HashSet<>();
    private final Trails trails = new Trails();
    private final Gaps gaps = new Gaps();
    private final List<List<SchemaChange>> pendingDdl = new ArrayList<>();
    private @Nullable Table latestTable;
    private @Nullable Trail latestTrail;
    private boolean hasRows;
    private boolean dropsDatabase;
    private long transactions;
    private long harmlessDdl;
    private long firstTime = Long.MAX_VALUE;
    private long lastTime = Long.MIN_VALUE;

    /**
     * @param folder for the temporary file that holds the rows
     * @param fromFiles whether the reader may lack a table's definition, and so say nothing of cascades into it
     */
    public Undo(Path folder, TableFilter chosenTables, boolean fromFiles) {
        this.fromFiles = fromFiles;
        spool = new RowSpool(folder);
        this.chosenTables = chosenTables;
    }

    /** Takes a chosen change. */
    public void add(ChangeEvent change) {
        followDdl(change.transaction());
        if (change instanceof RowChange row) {
            addRow(row);
        } else if (change instanceof StatementChange statement) {
            addStatement(statement);
        }
    }

    /** Takes each DDL statement and TRUNCATE, chosen or not. */
    public void redefine(List<SchemaChange> statement) {
        pendingDdl.add(statement);
    }

    /** Follows each transaction, chosen or not. */
    public void endTransaction(Transaction transaction, Boundary end) {
        followDdl(transaction);
        if (dropsDatabase) {
            dropsDatabase = false;
            end.statements()
                    .forEach(affected ->
                            affected.databases().forEach(name -> trails.dropDatabase(name, "in " + transaction.id())));
        }
        for (TableName child : end.cascades().unreported()) {
            gaps.count(
                    "A foreign key may have changed " + child
                            + " because of a table that is not chosen, and the server did not log those rows.",
                    transaction);
        }
        if (hasRows) {
            hasRows = false;
            transactions++;
            firstTime = Math.min(firstTime, transaction.commitTime());
            lastTime = Math.max(lastTime, transaction.commitTime());
            spool.addHeading(ReplayScript.heading(transaction));
        }
    }

    /** It waits for a call that says which transaction it is of. */
    private void followDdl(Transaction transaction) {
        if (pendingDdl.isEmpty()) {
            return;
        }
        for (List<SchemaChange> statement : pendingDdl) {
            trails.follow(statement, "in " + transaction.id());
            dropsDatabase |= statement.stream()
                    .map(SchemaChange::kind)
                    .anyMatch(kind ->
                            kind == SchemaChange.Kind.DROP_DATABASE || kind == SchemaChange.Kind.REPLACE_DATABASE);
        }
        pendingDdl.clear();
        latestTable = null;
    }

    @SuppressWarnings("ReferenceEquality") // Rows share one instance.
    private void addRow(RowChange row) {
        Table table = row.definition();
        if (!table.typed()) {
            gaps.count(
                    "The files do not name the columns of " + table.name()
                            + ", whose row was changed. Pass --schema, or name the server.",
                    row.transaction());
            return;
        }
        if (table != latestTable) {
            latestTable = table;
            latestTrail = trails.of(table);
            if (table.details().foreignKeys() != null) {
                withKnownKeys.add(table.name());
            }
        }
        if (spool.add(requireNonNull(latestTrail), row)) {
            hasRows = true;
        } else {
            gaps.count(
                    "The binlog has only part of a row of " + table.name() + ", since binlog_row_image was not FULL.",
                    row.transaction());
        }
        if (!row.cascade().isEmpty()) {
            withKnownKeys.addAll(row.cascades());
            gaps.count(
                    "A foreign key may have carried a change of " + table.name() + " on to "
                            + row.cascades().stream().map(TableName::toString).collect(joining(", "))
                            + ", and the server did not log those rows.",
                    row.transaction());
        }
    }

    private void addStatement(StatementChange event) {
        SchemaChange change = event.schemaChange();
        if (change == null) {
            gaps.count(
                    "A change was logged as a statement, without its rows, since binlog_format was not ROW.",
                    event.transaction());
            return;
        }
        boolean existed = change.oldName() != null || event.table() == null;
        // A table that is renamed out of the choice, or into it, keeps its rows.
        boolean onlyMoved = change.kind() == SchemaChange.Kind.RENAME_TABLE
                && change.rowEffects().equals(Set.of(RowEffect.ROWS_ADDED_OR_REMOVED));
        String loss = existed && !onlyMoved ? Losses.of(change) : null;
        if (loss == null) {
            harmlessDdl++;
        } else {
            String subject = change.oldName() == null
                    ? "The database " + event.database()
                    : change.oldName().toString();
            gaps.add(subject + " " + loss + " in " + event.transaction().id()
                    + ", and the binlog does not hold what was there.");
        }
    }

    /** The names that the chosen rows' tables have at the end of what was read. */
    public Set<TableName> tables() {
        return trails.all().stream()
                .filter(trail -> trail.loss() == null)
                .map(Trail::name)
                .collect(Collectors.toSet());
    }

    /**
     * To be called once, at the end of the log.
     *
     * @param facts of the {@link #tables}, as far as a server could be asked
     * @param partial whether the user accepts gaps
     */
    public UndoPlan plan(Map<TableName, TableFacts> facts, boolean partial) {
        UndoPlan.Span span = new UndoPlan.Span(transactions, firstTime, lastTime, harmlessDdl);
        return new UndoPlan(trails.all(), facts, this::whyUnwatched, gaps, span, partial);
    }

    /** Null if the reader has reported any cascade into this table. */
    private @Nullable String whyUnwatched(TableName child) {
        if (!chosenTables.admits(child)) {
            return "which is not chosen";
        }
        return fromFiles && !withKnownKeys.contains(child)
                ? "and the files do not show whether it did. The server's binlog would"
                : null;
    }

    public void writeScript(UndoPlan plan, OutputStream out) {
        new UndoScript(plan, spool, trails.all(), new ClientScript(out)).write();
    }

    @Override
    public void close() {
        spool.close();
    }
}
