package dev.tailrace.source.core.stream;

import dev.tailrace.domain.error.LogPurgedException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.source.core.history.CatalogueScan;
import dev.tailrace.source.core.history.ServerHistory;
import dev.tailrace.source.core.server.Server;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether a snapshot can stand in for a purged part of the log, as {@code snapshot-when-purged} asks.
 *
 * @param history the tables at the sink's position
 */
record StartOver(Server server, Selection selection, ServerHistory history) {
    private static final int NAMES_SHOWN = 10;

    /** The same failure, unless the sink has agreed to start over and must not. */
    TailraceException vet(LogPurgedException purged) {
        String obstacle = selection.snapshots().whenPurged() ? obstacle() : null;
        return obstacle == null
                ? purged
                : new TailraceException(
                                purged.getMessage()
                                        + " Despite snapshot-when-purged, this sink does not start over by itself: "
                                        + obstacle,
                                purged)
                        .summarised(LogPurgedException.SUMMARY);
    }

    private @Nullable String obstacle() {
        SinkRules rules = selection.rules();
        if (rules.keepSecrets()) {
            return "the purged part may have renamed what its rules protect. Check the rules against the tables first.";
        }
        Set<TableName> today = CatalogueScan.of(server, selection.tables()).definitions(selection.tables()).stream()
                .map(Table::name)
                .collect(Collectors.toSet());
        String uncopied = names(today.stream().filter(table -> !rules.wantFirstCopyOf(table)));
        if (!uncopied.isEmpty()) {
            return "its rules keep " + uncopied
                    + " out of the snapshot, so nothing would make up for the lost changes.";
        }
        if (!selection.snapshots().forMirror()) {
            return null;
        }
        String partial = names(today.stream().filter(table -> !rules.keepWhole(table)));
        if (!partial.isEmpty()) {
            return "its rules leave out some operations on " + partial
                    + ", so a snapshot would replace rows that only the mirror has. Save those first.";
        }
        String gone = names(history.tableNames().stream()
                .filter(selection.tables()::admits)
                .filter(table -> history.knownRows(table) != null && !today.contains(table)));
        return gone.isEmpty()
                ? null
                : "the server no longer shows " + gone
                        + ", and the mirror would keep their old rows. Remove those from the mirror as well.";
    }

    private static String names(Stream<TableName> tables) {
        List<String> names = tables.map(TableName::toString).sorted().toList();
        return names.size() <= NAMES_SHOWN
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, NAMES_SHOWN)) + " and " + (names.size() - NAMES_SHOWN) + " more";
    }
}
