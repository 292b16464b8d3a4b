package dev.tailrace.source.core.check;

import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.Spelling;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.schema.state.TableState;
import dev.tailrace.source.core.history.CatalogueScan;
import dev.tailrace.source.core.snapshot.SnapshotPlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The checks that a start leaves out, mostly because their cost grows with the number of tables. */
record EveryTableCheck(ServerCheck check, CatalogueScan scan) {
    private static final String SNAPSHOT = "snapshot";

    List<Finding> findings(ChangeRequest request) {
        List<TableName> tables = scan.schema().tableNames().stream()
                .filter(request.selection().tables()::admits)
                .filter(table -> !scan.schema().table(table).equals(TableState.VIEW))
                .toList();
        List<Finding> findings = new ArrayList<>();
        if (!tables.isEmpty()) {
            findings.add(Finding.ok(
                    TableCheck.TABLES, tables.size() + (tables.size() == 1 ? " table matches." : " tables match.")));
        }
        findings.addAll(new NameCheck(check, request).findings());
        findings.addAll(new TableCheck(check, scan, request).ofTablesWithoutRows());
        findings.addAll(undescribed(tables));
        findings.addAll(unloggedGeneratedColumns(tables));
        if (hasRowMetadata() && !check.logsColumnNames()) {
            findings.add(new Finding(
                    Finding.Verdict.NOTE,
                    "row-metadata",
                    "binlog_row_metadata is not FULL, so the log does not name its columns. A table change that is made under sql_log_bin=0, and undone or dropped before Tailrace looks, cannot be known. FULL is recommended.",
                    toLogColumnNames()));
        }
        findings.addAll(snapshot(tables, request));
        return findings;
    }

    private List<Finding> undescribed(List<TableName> tables) {
        List<TableName> unknown = tables.stream()
                .filter(table -> scan.schema().table(table).definition() == null
                        && !scan.refused().contains(table))
                .toList();
        Map<TableName, ServerErrorException> errors = errorsOfSelecting(unknown);
        List<Finding> findings = new ArrayList<>();
        for (TableName table : unknown) {
            ServerErrorException error = errors.get(table);
            if (error != null && !error.isDenial()) {
                findings.add(Finding.warning(TableCheck.TABLES, cannotOpen(table, error), List.of()));
            } else if (!check.logsColumnNames()) {
                findings.add(Finding.warning(
                        TableCheck.TABLES,
                        "The columns of " + table + " are not known, because "
                                + scan.schema().table(table).unknownReason()
                                + ". A write to it stops the sink, unless the log names them.",
                        hasRowMetadata() ? toLogColumnNames() : List.of()));
            }
        }
        return findings;
    }

    private List<Finding> unloggedGeneratedColumns(List<TableName> tables) {
        if (!check.server.dialect().has(Trait.OMITS_GENERATED_COLUMNS)) {
            return List.of();
        }
        Set<TableName> generating = TableNames.selected(
                        check.server.connection(),
                        "COLUMNS WHERE IS_GENERATED = 'ALWAYS' AND GENERATION_EXPRESSION NOT IN ('ROW START', 'ROW END')")
                .all();
        List<TableName> affected = tables.stream().filter(generating::contains).toList();
        return affected.isEmpty()
                ? List.of()
                : List.of(Finding.warning(
                        "generated",
                        "This version of MariaDB may log generated columns only with an insert, as 11.8 does. Updates and deletes of "
                                + TableCheck.list(affected) + " then lack them, so compute them at the destination.",
                        List.of()));
    }

    private boolean hasRowMetadata() {
        return check.administration.variable(ServerCheck.ROW_METADATA) != null;
    }

    private List<Fix> toLogColumnNames() {
        return check.administration.change(ServerCheck.ROW_METADATA, "FULL");
    }

    /** A request always gets a finding, so that whoever made it can tell that the server was asked. */
    private List<Finding> snapshot(List<TableName> tables, ChangeRequest request) {
        SnapshotPlan plan = new SnapshotPlan(request);
        Collection<TableFilter> requests = request.snapshots().waiting().values();
        List<TableName> toCopy = tables.stream()
                .filter(table -> plan.needs(table) || requests.stream().anyMatch(asked -> asked.admits(table)))
                .toList();
        List<Finding> faults = unmatched(requests, new TableNames(tables));
        faults.addAll(uncopyable(toCopy));
        if (!faults.isEmpty()) {
            return faults;
        }
        if (toCopy.isEmpty()) {
            return requests.isEmpty()
                    ? List.of()
                    : List.of(Finding.failure(SNAPSHOT, "The sink has no such table to copy.", List.of()));
        }
        return List.of(Finding.ok(SNAPSHOT, "Each table that is still to be copied can be."));
    }

    private static List<Finding> unmatched(Collection<TableFilter> requests, TableNames tables) {
        List<Finding> faults = new ArrayList<>();
        for (TableFilter request : requests) {
            for (WantedTables asked : request.wanted()) {
                if (asked.expectation() != WantedTables.Expectation.OPTIONAL && tables.firstMatch(asked) == null) {
                    faults.add(Finding.failure(
                            SNAPSHOT,
                            asked.text() + " matches none of the sink's tables."
                                    + new Spelling(asked.text())
                                            .nearest(tables.all())
                                            .map(table -> " The nearest is " + table + ".")
                                            .orElse("")
                                    + " Correct it, or check the sink's 'include' and 'exclude', and that the account has SELECT on the table.",
                            List.of()));
                }
            }
        }
        return faults;
    }

    private List<Finding> uncopyable(List<TableName> toCopy) {
        List<Finding> faults = new ArrayList<>();
        List<TableName> denied = new ArrayList<>();
        errorsOfSelecting(toCopy).forEach((table, error) -> {
            if (error.isDenial()) {
                denied.add(table);
            } else {
                faults.add(Finding.failure(SNAPSHOT, cannotOpen(table, error), List.of()));
            }
        });
        if (!denied.isEmpty()) {
            faults.add(Finding.failure(
                    SNAPSHOT,
                    "The account may not select from " + TableCheck.list(denied) + ".",
                    check.account.grantSelect(denied)));
        }

        return faults;
    }

    /** Leaves out a table that has just been dropped. A missing tablespace shows only once a row is asked for. */
    private Map<TableName, ServerErrorException> errorsOfSelecting(List<TableName> tables) {
        Map<TableName, ServerErrorException> errors = new LinkedHashMap<>();
        for (String select : List.of("SELECT * FROM %s LIMIT 0", "SELECT 1 FROM %s LIMIT 1")) {
            check.server
                    .connection()
                    .queryEach(
                            tables,
                            table -> select.formatted(Sql.table(table)),
                            (table, rows) -> {},
                            errors::putIfAbsent);
        }
        errors.values().removeIf(ServerErrorException::meansAbsent);
        return errors;
    }

    private static String cannotOpen(TableName table, ServerErrorException error) {
        return "The server cannot open " + table + " (" + error.serverText()
                + "). Repair it, drop it, or put it in the sink's 'exclude'.";
    }
}
