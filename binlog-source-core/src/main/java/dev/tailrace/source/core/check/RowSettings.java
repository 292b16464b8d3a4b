package dev.tailrace.source.core.check;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.source.core.flavour.Administration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The server's settings that matter only to sinks of row changes. */
final class RowSettings {
    private static final String RETENTION = "retention";
    private static final Duration SHORTEST_SAFE_RETENTION = Duration.ofDays(1);
    private static final Duration ADVISED_RETENTION = Duration.ofDays(7);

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
        findings.add(retention());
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
        if (image == null || image.startsWith("FULL")) {
            return Finding.ok("row-image", "Rows are logged whole.");
        }
        return Finding.warning(
                "row-image",
                "binlog_row_image is " + image + ", so events lack some of a row's columns.",
                administration.change("binlog_row_image", "FULL"));
    }

    private Finding retention() {
        if (String.valueOf(administration.variable("basedir")).startsWith("/rdsdbbin/")) {
            return new Finding(
                    Finding.Verdict.NOTE,
                    RETENTION,
                    "Amazon RDS purges the log within minutes, unless it has been told to keep it.",
                    List.of(Fix.sql("CALL mysql.rds_set_configuration('binlog retention hours', "
                            + ADVISED_RETENTION.toHours() + ")")));
        }
        long seconds = number("binlog_expire_logs_seconds");
        Duration kept = seconds > 0 ? Duration.ofSeconds(seconds) : Duration.ofDays(number("expire_logs_days"));
        if (kept.isZero() || "OFF".equals(administration.variable("binlog_expire_logs_auto_purge"))) {
            return Finding.ok(RETENTION, "The log does not expire.");
        }
        if (kept.compareTo(SHORTEST_SAFE_RETENTION) >= 0) {
            return Finding.ok(
                    RETENTION, "The log is kept for " + kept.toDays() + (kept.toDays() == 1 ? " day." : " days."));
        }
        return Finding.warning(
                RETENTION,
                "The log is kept for " + seconds + " seconds. A sink that is stopped for longer cannot resume.",
                administration.change("binlog_expire_logs_seconds", Long.toString(ADVISED_RETENTION.toSeconds())));
    }

    /** MariaDB gives days with a fraction, which its seconds repeat. */
    private long number(String variable) {
        String value = administration.variable(variable);
        return value == null ? 0 : (long) Double.parseDouble(value);
    }
}
