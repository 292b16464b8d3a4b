package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.history.Readers;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Difference;
import dev.tailrace.source.core.server.ServerAccess;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table that is not what the log makes it, and one of its rows. This works out whether the row was written before
 * the change or after it.
 *
 * <p>It came after if the table was last altered before rows with its id were written, or if it is among the table's
 * latest rows and is stamped after the ALTER. It came before if the table still has the id of rows that were checked.
 * Failing those, the table map may fit only one definition, or the table may hold the row under only one reading.
 * Servers keep the time of an ALTER in whole seconds, so latest rows from that very second get the server's definition
 * if their values are the same either way.
 */
final class UnloggedDdl {
    private final ServerAccess access;
    private final TableMap map;
    private final Event rows;
    private final FilePosition transaction;
    private final CatalogueComparison.Outcome outcome;
    private final FilePosition checkedSince;

    UnloggedDdl(
            ServerAccess access,
            TableMap map,
            Event rows,
            FilePosition transaction,
            CatalogueComparison.Outcome outcome,
            FilePosition checkedSince) {
        this.checkedSince = checkedSince;
        this.access = access;
        this.map = map;
        this.rows = rows;
        this.transaction = transaction;
        this.outcome = outcome;
    }

    /**
     * The row's definition. It is ours also if neither fits the table map, which reading the row will find.
     *
     * @param servers the catalogue's, without the logged changes that follow the row; null if they cannot be undone
     * @throws DecodeException if it could be either
     */
    DeclaredTable choose(DeclaredTable ours, @Nullable DeclaredTable servers) {
        TableReader older = Readers.fitting(map, ours);
        TableReader newer = servers == null ? null : Readers.fitting(map, servers);
        if (servers == null || newer == null) {
            return older == null || outcome.difference() != Difference.UNLOGGED
                    ? ours
                    : byEvidence(ours, older, servers, null);
        }
        Difference difference = Difference.between(ours, servers);
        if (difference == Difference.NONE) {
            return ours;
        }

        return difference == Difference.HARMLESS ? servers : byEvidence(ours, older, servers, newer);
    }

    /** Cheapest first. A reader is null if its definition does not fit the table map. */
    private DeclaredTable byEvidence(
            DeclaredTable ours,
            @Nullable TableReader older,
            @Nullable DeclaredTable servers,
            @Nullable TableReader newer) {
        Connection connection = access.second().connection();
        // Logged DDL overwrites the time too.
        AlterTime altered = outcome.ddlAhead() ? AlterTime.UNKNOWN : AlterTime.of(map.name(), access.second());
        TableIdSpan run = new TableIdSpan(access, map.name(), TableMap.tableId(rows), transaction);
        if (newer != null && (altered.precedes(rows) || (altered.whole() && run.outlasts(altered)))) {
            return requireNonNull(servers);
        }
        if (older != null && run.wasChecked(checkedSince)) {
            return ours;
        }
        TableIdSpan.Rest rest = run.rest(altered);
        if (newer == null || servers == null) {
            throw undecided(altered, rest.lastBeforeAlter());
        }
        // The table map shows all of the change, and nothing points to a second one.
        if (older == null && !rest.precedesAlter() && Difference.between(ours, servers) == Difference.LOGGED) {
            return servers;
        }
        RowProbe probe = older == null ? null : new RowProbe(connection, older, newer);
        TableReader held = probe == null || outcome.ddlAhead() || !namesOf(ours).equals(namesOf(servers))
                ? null
                : probe.settle(rest.untouchedEvents());
        if (held != null) {
            return held.equals(older) ? ours : servers;
        }
        if (rest.isCurrent() || (rest.sharesSecondOfAlter() && (probe == null || probe.readAlike(rest.events())))) {
            return servers;
        }
        throw undecided(altered, rest.lastBeforeAlter());
    }

    private static Set<String> namesOf(DeclaredTable table) {
        return table.columns().stream().map(ColumnDefinition::name).collect(Collectors.toSet());
    }

    private DecodeException undecided(AlterTime altered, FilePosition lastBeforeAlter) {
        String when = altered.second().isEmpty()
                ? ""
                : " It was last altered at "
                        + Instant.ofEpochSecond(altered.second().getAsLong())
                        + ", and its last rows before then are at " + lastBeforeAlter + ".";
        return new DecodeException(
                "The server's definition of " + map.name() + " is not the one that its log gives, as after"
                        + " DDL under sql_log_bin=0, and nothing proves which one these rows have." + when
                        + " Put the CREATE TABLE that the table had here in a file, with the line '"
                        + SuppliedTables.MARK + transaction
                        + "' (or a later position, if it stayed so until there), and name the file in the sink's 'schema'. Or start over with"
                        + " 'tailrace checkpoint set -c FILE SINK --snapshot'. With binlog_row_metadata=FULL, this cannot happen to later rows.");
    }
}
