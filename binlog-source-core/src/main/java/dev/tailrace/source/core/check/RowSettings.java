package dev.tailrace.source.core.check;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.source.core.flavour.Administration;
import java.util.ArrayList;
import java.util.List;

/** The server's settings that matter only to sinks of row changes. */
final class RowSettings {

    private final ServerCheck check;
    private final Administration administration;

    RowSettings(ServerCheck check) {
        this.check = check;
        this.administration = check.administration;
    }

    /** @param failsOver whether the sink may move to another server */
    List<Finding> findings(Selection selection, boolean failsOver) {
        List<Finding> findings = new ArrayList<>();
        findings.add(format(selection));
        findings.add(rowImage());
        findings.add(
                failsOver || administration.toEnableGtids().isEmpty()
                        ? check.gtids("A sink cannot move among source.hosts.")
                        : Finding.note("gtids", "gtid_mode is not ON, so positions hold on this server alone."));
        findings.addAll(check.cluster().sharedGtids(failsOver));
        findings.add(new Retention(check).finding());
        String originalSql = administration.originalSqlVariable();
        if (selection.originalSql() && "OFF".equals(administration.variable(originalSql))) {
            findings.add(Finding.warning(
                    "original-sql",
                    originalSql + " is OFF, so row changes come without their statement.",
                    administration.change(originalSql, "ON")));
        }
        if ("NONE".equals(administration.variable("binlog_checksum"))) {
            findings.add(Finding.note("checksum", "binlog_checksum is NONE, so damage to the log can go unnoticed."));
        }
        return findings;
    }

    private Finding format(Selection selection) {
        String format = administration.variable("binlog_format");
        if (format == null || format.equals("ROW")) {
            return Finding.ok("format", "Changes are logged as rows.");
        }
        String problem = "binlog_format is " + format + ", so changes are logged without their rows.";
        if (selection.statements() == Selection.Statements.DELIVER) {
            return Finding.note("format", problem + " They are delivered as statements.");
        }
        List<Fix> fixes = administration.change("binlog_format", "ROW");
        if (format.equals("MIXED") && check.isReplica()) {
            return Finding.warning(
                    "format",
                    "binlog_format is MIXED. This replica passes on the rows that its source logs, but a statement"
                            + " from there, or a write of its own, stops the sink.",
                    fixes);
        }
        return Finding.failure("format", problem + " Change it, and reconnect the server's clients.", fixes);
    }

    private Finding rowImage() {
        String image = administration.variable("binlog_row_image");
        // The reader makes whole rows of FULL_NODUP's.
        if (image == null || image.startsWith("FULL")) {
            return Finding.ok("row-image", "Rows are logged whole.");
        }
        return Finding.warning(
                "row-image",
                "binlog_row_image is " + image + ", so events lack some of a row's columns.",
                administration.change("binlog_row_image", "FULL"));
    }
}
