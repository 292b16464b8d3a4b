package dev.tailrace.source.core.check;

import static java.util.stream.Collectors.joining;

import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.source.core.history.CatalogueScan;
import dev.tailrace.source.core.server.Server;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Acts on the checks whenever a stream connects: it stops a sink that cannot work, and logs each other problem once.
 * A sink with a backlog goes on where it can, since the changes before the fault are sound.
 */
public final class StartGate {
    private final Set<String> logged = new HashSet<>();
    private boolean filterAccepted;

    public void admitFeed(ServerCheck check) {
        pass(check, check.forFeed(), true);
        pass(check, check.cluster().membership(), false);
        pass(check, check.replication(), false);
    }

    /** What must hold before a stream of changes asks anything else. */
    public void admitReader(ServerCheck check) {
        pass(check, check.essentials(), true);
        pass(check, check.cluster().membership(), false);
        // In a failover, a promoted replica may not have been reset yet.
        pass(check, check.replication(), false);
    }

    /**
     * @param scan null unless the stream has read the catalogue for its own ends
     * @param fromNow whether the sink is new and has no backlog. Its first checkpoint would only get stuck.
     */
    public void admitChanges(
            ServerCheck check,
            ChangeRequest request,
            boolean failsOver,
            @Nullable CatalogueScan scan,
            boolean fromNow) {
        List<Finding> findings = new RowSettings(check).findings(request.selection(), failsOver);
        findings.addAll(check.filters().forTables(request.selection().tables()));
        TableCheck tables = scan == null ? null : new TableCheck(check, scan, request);
        if (tables != null) {
            findings.addAll(tables.findings());
        }
        pass(check, findings, fromNow);
        // Only once: a table that is dropped while the sink runs must not stop it at its next connection.
        if (!filterAccepted) {
            List<Finding> ofFilter = new NameCheck(check, request).findings();
            if (tables != null) {
                ofFilter.addAll(tables.ofTablesWithoutRows());
            }
            pass(check, ofFilter, true);
            filterAccepted = true;
        }
    }

    /** For rules that the checkpoint has not been stored under. */
    public void admitRules(ServerCheck check, Selection selection, CatalogueScan scan) {
        List<Finding> failures = new ArrayList<>();
        for (Finding finding : ofRules(check, selection, scan)) {
            if (finding.failed()) {
                failures.add(finding);
            } else {
                pass(check, List.of(finding), false);
            }
        }
        if (!failures.isEmpty()) {
            throw new ConfigurationException(
                            failures.stream().map(Finding::toString).collect(joining(" ")))
                    .summarised("The rules do not fit the tables. 'tailrace check' says why.");
        }
    }

    static List<Finding> ofRules(ServerCheck check, Selection selection, CatalogueScan scan) {
        return selection
                .rules()
                .check(TableNames.visibleOn(check.server.connection()).all(), scan.definitions(selection.tables()));
    }

    /** Only asking for the log shows whether the account may. This adds the exact GRANT to such a refusal. */
    public static TailraceException explain(ServerCheck check, ServerErrorException refusal) {
        return ServerCheck.lacksPrivilege(refusal)
                ? refusal(check.server, List.of(check.missingPrivileges()))
                : refusal;
    }

    /** The error that stops a sink for these failed checks. Topics are fixed words, so the status page may show them. */
    public static TailraceException refusal(Server server, List<Finding> failures) {
        String problems = failures.stream().map(Finding::toString).collect(joining(" "));
        String topics = failures.stream().map(Finding::topic).distinct().collect(joining(", "));
        return new TailraceException("The server at " + server.address() + " is not ready. " + problems)
                .summarised("The server is not ready (" + topics + "). 'tailrace check' prints the fix.");
    }

    private void pass(ServerCheck check, List<Finding> findings, boolean failuresStop) {
        List<Finding> failures = new ArrayList<>();
        for (Finding finding : findings) {
            if (finding.failed() && failuresStop) {
                failures.add(finding);
            } else if (finding.verdict().compareTo(Finding.Verdict.WARNING) >= 0
                    && logged.add(check.server.address() + finding)) {
                LoggerFactory.getLogger(StartGate.class)
                        .warn(
                                "event=check_warning topic={} server={} problem=\"{}\"",
                                finding.topic(),
                                check.server.address(),
                                finding);
            }
        }
        if (!failures.isEmpty()) {
            throw refusal(check.server, failures);
        }
    }
}
