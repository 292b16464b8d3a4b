package dev.tailrace.source.core.check;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.WantedTables;
import dev.tailrace.source.core.flavour.HostedService;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The server's own {@code binlog_do_db} and {@code binlog_ignore_db}. With any of the first, the second is unused. */
final class LogFilters {
    private static final String TOPIC = "filters";

    private final List<String> only;
    private final List<String> ignored;
    private final @Nullable HostedService service;

    LogFilters(Map<String, String> status, @Nullable HostedService service) {
        this.service = service;
        only = names(status.getOrDefault("Binlog_Do_DB", ""));
        ignored = only.isEmpty() ? names(status.getOrDefault("Binlog_Ignore_DB", "")) : List.of();
    }

    List<Finding> forFeed() {
        if (only.isEmpty() && ignored.isEmpty()) {
            return List.of();
        }
        return List.of(Finding.warning(
                TOPIC, describe() + ", so some writes get no GTID to wait for. " + removal(), List.of()));
    }

    List<Finding> forTables(TableFilter tables) {
        List<Finding> findings = new ArrayList<>();
        if (only.isEmpty() && ignored.isEmpty()) {
            return findings;
        }
        for (WantedTables wanted : tables.wanted()) {
            String database = wanted.database();
            if (database != null && leavesOut(database)) {
                boolean add = !only.isEmpty() && service == null;
                findings.add(Finding.failure(
                        TOPIC,
                        describe() + ", so it logs no change to " + wanted.text() + ". "
                                + (add ? "Add this option, and restart the server." : removal()),
                        add ? List.of(Fix.option("binlog_do_db", database)) : List.of()));
            } else if (database == null
                    && (!only.isEmpty()
                            || ignored.stream().filter(tables::admitsAnyIn).anyMatch(wanted.matcher()::admitsAnyIn))) {
                findings.add(Finding.warning(
                        TOPIC,
                        describe() + ", so it logs only part of " + wanted.text() + ". " + removal(),
                        List.of()));
            }
        }
        return findings;
    }

    private boolean leavesOut(String database) {
        return only.isEmpty()
                ? ignored.stream().anyMatch(database::equalsIgnoreCase)
                : only.stream().noneMatch(database::equalsIgnoreCase);
    }

    private String describe() {
        return "The server has " + option() + "=" + String.join(",", only.isEmpty() ? ignored : only);
    }

    private String removal() {
        return service == null
                ? "Remove " + option() + " from its option file, and restart it."
                : service.toRemove(option());
    }

    private String option() {
        return only.isEmpty() ? "binlog_ignore_db" : "binlog_do_db";
    }

    private static List<String> names(String list) {
        return list.isEmpty() ? List.of() : List.of(list.split(",", -1));
    }
}
