package dev.tailrace.source.core.check;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.domain.table.WantedTables;
import dev.tailrace.domain.table.WantedTables.Expectation;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.state.TableState;
import dev.tailrace.source.core.history.CatalogueScan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Whether the tables that a sink asks for may be read, and change only in ways that the log shows. */
final class TableCheck {
    static final String TABLES = "tables";
    static final int NAMES_SHOWN = 20;
    private static final String SELECT = "select";
    private static final String VERSIONING = "versioning";

    /** Stock installations open it to every account, so seeing it is no sign of a grant. */
    private static final Set<String> PUBLIC_DATABASES = Set.of("test");

    private final ServerCheck check;
    private final CatalogueScan scan;
    private final Selection selection;
    private final boolean beginsWithSnapshot;
    private final Finding.Verdict stopsANewSink;
    private final TableNames tables;
    private final TableNames views;
    private final List<Finding> findings = new ArrayList<>();

    TableCheck(ServerCheck check, CatalogueScan scan, ChangeRequest request) {
        this.check = check;
        this.scan = scan;
        selection = request.selection();
        beginsWithSnapshot = request.resumeAt() == null && request.start().takesSnapshot();
        stopsANewSink = stopsANewSink(request);
        List<TableName> tableNames = new ArrayList<>();
        List<TableName> viewNames = new ArrayList<>();
        for (TableName name : scan.schema().tableNames()) {
            (scan.schema().table(name).equals(TableState.VIEW) ? viewNames : tableNames).add(name);
        }
        tables = new TableNames(tableNames);
        views = new TableNames(viewNames);
    }

    /** The verdict on a fault in the choice of tables. It is no reason to hold up a sink that has been running. */
    static Finding.Verdict stopsANewSink(ChangeRequest request) {
        return request.resumeAt() == null ? Finding.Verdict.FAILURE : Finding.Verdict.WARNING;
    }

    /** These take one query for each wildcard or missing table, and none for the tables that are there. */
    List<Finding> findings() {
        for (WantedTables wanted : selection.tables().wanted()) {
            check(wanted);
        }
        Set<TableName> refused = scan.refused();
        if (!refused.isEmpty()) {
            findings.add(lacksSelect(
                    "The account may select only part of " + list(refused) + ".",
                    true,
                    check.account.grantSelect(refused)));
        }
        if (!scan.cascading().isEmpty()
                && !selection.snapshots().forMirror()
                && !selection.snapshots().whenStale()
                && !check.administration.logsCascades()) {
            findings.add(Finding.warning(
                    "cascades",
                    "The server does not log what a foreign key's CASCADE or SET NULL does to "
                            + list(scan.cascading())
                            + ", so the sink gets no events for those rows. A parent's change names the tables in"
                            + " 'cascades'. Set snapshot-when-stale = true to have them copied again, or have the"
                            + " application change those rows itself, before their parents.",
                    List.of()));
        }
        return findings;
    }

    /** The faults on which no new sink starts, wherever in the log it would. */
    List<Finding> ofTablesWithoutRows() {
        List<Finding> faults = new ArrayList<>();
        for (WantedTables wanted : selection.tables().wanted()) {
            if (wanted.expectation() == Expectation.REQUIRED && tables.firstMatch(wanted) == null && isView(wanted)) {
                faults.add(new Finding(
                        stopsANewSink,
                        TABLES,
                        wanted.text()
                                + " is a view, and the log has only the rows of tables. Include the tables that it selects from.",
                        List.of()));
            }
        }
        List<TableName> versioned = new ArrayList<>();
        for (TableName table : tables.all()) {
            if (isVersionedByTransaction(table) && selection.tables().admits(table)) {
                versioned.add(table);
            }
        }
        if (!versioned.isEmpty()) {
            String problem = "MariaDB logs each write to " + list(versioned)
                    + " as a statement, whatever binlog_format is, because the ROW START column of its system versioning is a BIGINT.";
            faults.add(
                    selection.statements() == Selection.Statements.DELIVER
                            ? Finding.note(VERSIONING, problem + " The sink gets those statements.")
                            : new Finding(
                                    stopsANewSink,
                                    VERSIONING,
                                    problem
                                            + " Such a write stops the sink. Set statements = deliver; or put the table in the"
                                            + " sink's 'exclude' and grant the account TRIGGER on it, so that it can see that no trigger"
                                            + " carries the write further; or create it anew with TIMESTAMP(6) columns for its versioning.",
                                    List.of()));
        }
        return faults;
    }

    private boolean isVersionedByTransaction(TableName name) {
        DeclaredTable table = scan.schema().table(name).definition();
        return table != null
                && table.versioned()
                && table.columns().stream()
                        .anyMatch(column -> column.role() == ColumnDefinition.Role.ROW_START
                                && column.type().name() == TypeName.BIGINT);
    }

    private boolean isView(WantedTables wanted) {
        return wanted.exactName() != null && views.firstMatch(wanted) != null;
    }

    private void check(WantedTables wanted) {
        TableName match = tables.firstMatch(wanted);
        if (match != null && wanted.exactName() != null) {
            checkColumns(match, wanted.columns());
            return;
        }
        // Patterns ignore case, but a GRANT does not.
        String named = wanted.database();
        List<String> databases = new ArrayList<>();
        for (String visible : scan.databases()) {
            if (wanted.matcher().admitsAnyIn(visible)) {
                databases.add(visible);
            }
        }
        String database = named == null || databases.isEmpty() || databases.contains(named) ? named : databases.get(0);
        String table = wanted.table();
        boolean optional = wanted.expectation() == Expectation.OPTIONAL;
        if (!isView(wanted) && !CatalogueScan.wouldSee(check.server.connection(), database, table)) {
            findings.add(lacksSelect(
                    match == null
                            ? "The account sees no table of " + wanted.text() + ", and lacks SELECT there."
                            : "The account may not see every table of " + wanted.text() + ".",
                    match == null && !optional && (named != null || PUBLIC_DATABASES.containsAll(databases)),
                    List.of(check.account.grantSelect(database, table))));
        } else if (match == null && wanted.expectation() != Expectation.REQUIRED) {
            // A new, empty database is no sign of a typing error.
            boolean empty =
                    optional || wanted.text().equals("*.*") || (wanted.text().endsWith(".*") && !databases.isEmpty());
            findings.add(
                    empty
                            ? Finding.note(TABLES, wanted.text() + " has no table yet.")
                            : Finding.warning(
                                    TABLES,
                                    wanted.text()
                                            + " matches no table. Correct the name, unless the table is yet to be created.",
                                    List.of()));
        }
    }

    private void checkColumns(TableName table, List<String> columns) {
        DeclaredTable definition = scan.schema().table(table).definition();
        if (definition == null || columns.isEmpty()) {
            return;
        }
        Table rows = definition.ofRows(table);
        Set<String> dropped = selection.rules().unwantedColumns(rows);
        for (String column : columns) {
            if (definition.column(column) == null) {
                findings.add(Finding.failure(
                        TABLES, table + " has no column " + column + ". Correct the sink's settings.", List.of()));
            } else if (rows.column(column)
                    .map(Column::name)
                    .filter(dropped::contains)
                    .isPresent()) {
                findings.add(Finding.failure(
                        TABLES,
                        "The sink needs the column " + column + " of " + table
                                + ", which a rule drops. Correct the rule or the sink's settings.",
                        List.of()));
            }
        }
    }

    /** @param certain false if there may be no such table */
    private Finding lacksSelect(String problem, boolean certain, List<Fix> grants) {
        String harm;
        if (beginsWithSnapshot) {
            harm = " A snapshot cannot copy such a table.";
        } else if (check.logsColumnNames()) {
            return Finding.note(SELECT, problem + " Column names come from the log, under binlog_row_metadata=FULL.");
        } else if (selection.schemaFile() != null) {
            return Finding.note(SELECT, problem + " Such a table must be in the sink's schema file.");
        } else {
            harm = " A write to such a table stops the sink, which cannot name its columns.";
        }
        return new Finding(
                certain ? Finding.Verdict.FAILURE : Finding.Verdict.WARNING,
                SELECT,
                problem + harm + " Grant it, or leave it out of the sink's tables.",
                grants);
    }

    static String list(Collection<TableName> tables) {
        String first = tables.stream()
                .map(TableName::toString)
                .sorted()
                .limit(NAMES_SHOWN)
                .collect(Collectors.joining(", "));
        return tables.size() > NAMES_SHOWN ? first + " and " + (tables.size() - NAMES_SHOWN) + " more" : first;
    }
}
