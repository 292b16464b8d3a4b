package dev.tailrace.source.core.check;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.table.Spelling;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import dev.tailrace.domain.table.WantedTables.Expectation;
import dev.tailrace.schema.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds the slips in a filter's names. A mistyped inclusion delivers nothing and a mistyped exclusion leaks its table,
 * and neither would show otherwise.
 */
final class NameCheck {
    private final Connection connection;
    private final TableFilter filter;
    private final Finding.Verdict ifAbsent;
    private final List<Finding> findings = new ArrayList<>();

    /** An entry that matches none of the tables that the account can see. */
    private record Unmatched(WantedTables entry, TableName name, boolean excludes) {}

    NameCheck(ServerCheck check, ChangeRequest request) {
        connection = check.server.connection();
        filter = request.selection().tables();
        ifAbsent = TableCheck.stopsANewSink(request);
    }

    /** Takes one query, or none if the filter only includes by wildcards. More only for names that are missing. */
    List<Finding> findings() {
        List<WantedTables> included = expected(filter.wanted(), Set.of(Expectation.REQUIRED));
        List<WantedTables> excluded = expected(filter.excluded(), Set.of(Expectation.REQUIRED, Expectation.LIKELY));
        if (included.isEmpty() && excluded.isEmpty()) {
            return findings;
        }
        TableNames visible = TableNames.visibleOn(connection);
        List<Unmatched> unmatched = unmatched(excluded, true, visible);
        unmatched.addAll(unmatched(included, false, visible));
        if (!unmatched.isEmpty()) {
            askFor(unmatched, visible);
        }
        return findings;
    }

    private static List<WantedTables> expected(List<WantedTables> entries, Set<Expectation> expectations) {
        List<WantedTables> expected = new ArrayList<>();
        for (WantedTables entry : entries) {
            if (expectations.contains(entry.expectation())) {
                expected.add(entry);
            }
        }
        return expected;
    }

    private List<Unmatched> unmatched(List<WantedTables> entries, boolean excludes, TableNames visible) {
        List<Unmatched> exact = new ArrayList<>();
        for (WantedTables entry : entries) {
            if (visible.firstMatch(entry) == null) {
                TableName name = entry.exactName();
                if (name == null) {
                    warnOfSlip(entry, visible);
                } else {
                    exact.add(new Unmatched(entry, visible.inKnownDatabase(name), excludes));
                }
            }
        }
        return exact;
    }

    /** The server admits that a table does not exist only to an account that could see it. */
    private void askFor(List<Unmatched> unmatched, TableNames visible) {
        List<Unmatched> absent = new ArrayList<>();
        List<Unmatched> hidden = new ArrayList<>();
        connection.queryEach(
                unmatched,
                each -> "SHOW CREATE TABLE " + Sql.table(each.name()),
                (each, createdMeanwhile) -> {},
                (each, error) -> (error.meansAbsent() ? absent : hidden).add(each));
        absent.stream().limit(TableCheck.NAMES_SHOWN).forEach(each -> reportAbsent(each, visible));
        if (absent.size() > TableCheck.NAMES_SHOWN) {
            findings.add(new Finding(
                    ifAbsent,
                    TableCheck.TABLES,
                    (absent.size() - TableCheck.NAMES_SHOWN) + " more names match no table.",
                    List.of()));
        }
        hidden.stream()
                .filter(Unmatched::excludes)
                .limit(TableCheck.NAMES_SHOWN)
                .forEach(each -> warnOfSlip(each.entry(), visible));
    }

    private void reportAbsent(Unmatched absent, TableNames visible) {
        String text = absent.entry().text();
        String nearest = new Spelling(text)
                .nearest(visible.all().stream()
                        .filter(table -> !absent.excludes() || filter.admits(table))
                        .toList())
                .map(table -> " The nearest is " + table + ".")
                .orElse("");
        findings.add(new Finding(
                ifAbsent,
                TableCheck.TABLES,
                text + " in '"
                        + (absent.excludes()
                                ? "exclude"
                                : absent.entry().matcher().key()) + "' matches no table." + nearest + remedy(text),
                List.of()));
    }

    /** An exclusion may well match nothing that can be seen. It is suspect only beside a like name that is admitted. */
    private void warnOfSlip(WantedTables exclusion, TableNames visible) {
        Spelling spelling = new Spelling(exclusion.text());
        spelling.nearest(visible.all().stream()
                        .filter(spelling::isNear)
                        .filter(filter::admits)
                        .toList())
                .ifPresent(table -> findings.add(Finding.warning(
                        TableCheck.TABLES,
                        exclusion.text() + " in 'exclude' matches no table that the account can see, and the sink gets "
                                + table + "." + remedy(exclusion.text()),
                        List.of())));
    }

    private static String remedy(String text) {
        return " Correct it, or write ?" + text + " if it is meant to match nothing now.";
    }
}
