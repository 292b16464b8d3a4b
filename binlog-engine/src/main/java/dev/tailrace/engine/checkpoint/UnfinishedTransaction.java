package dev.tailrace.engine.checkpoint;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.table.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How far into a transaction a sink has got. Counting by table, as {@link ChangeEvent#index} does, keeps this true
 * under another filter.
 *
 * @param delivered how many changes of each table the sink has; a statement without one counts under an empty name
 * @param redefined the tables whose uncounted DDL event the sink has, for a definition that changed outside the log
 */
public record UnfinishedTransaction(
        @Nullable Gtid gtid, FilePosition start, Map<TableName, Long> delivered, Set<TableName> redefined) {
    public UnfinishedTransaction {
        delivered = Map.copyOf(delivered);
        redefined = Set.copyOf(redefined);
    }

    public static UnfinishedTransaction untouched(Transaction transaction) {
        return new UnfinishedTransaction(transaction.gtid(), transaction.position(), Map.of(), Set.of());
    }

    /** Another server logs the same GTID at another offset. */
    public boolean is(Transaction transaction) {
        return gtid == null ? start.equals(transaction.position()) : gtid.equals(transaction.gtid());
    }

    public boolean hasDelivered(ChangeEvent event) {
        if (!is(event.transaction())) {
            return false;
        }
        return isCounted(event)
                ? event.index() < delivered.getOrDefault(tableOf(event), 0L)
                : redefined.contains(tableOf(event));
    }

    public boolean isBefore(Position position) {
        GtidPosition gtids = position.gtids();
        return (gtid == null || gtids == null) ? start.compareTo(position.file()) < 0 : gtids.contains(gtid);
    }

    /** This, once the next events of the transaction have been delivered too. */
    public UnfinishedTransaction after(List<ChangeEvent> events) {
        Map<TableName, Long> counts = new HashMap<>(delivered);
        Set<TableName> tables = new HashSet<>(redefined);
        for (int i = 0; i < events.size(); i++) {
            ChangeEvent event = events.get(i);
            if (!isCounted(event)) {
                tables.add(tableOf(event));
            } else if (i + 1 == events.size() || !countsOn(event, events.get(i + 1))) {
                counts.put(tableOf(event), event.index() + 1);
            }
        }
        return new UnfinishedTransaction(gtid, start, counts, tables);
    }

    private static boolean isCounted(ChangeEvent event) {
        return event.index() >= 0;
    }

    /** Whether the next event's index makes this one's needless. */
    private static boolean countsOn(ChangeEvent event, ChangeEvent next) {
        return isCounted(next)
                && Objects.equals(event.table(), next.table())
                && Objects.equals(event.database(), next.database());
    }

    private static TableName tableOf(ChangeEvent event) {
        if (event instanceof RowChange row) {
            return row.definition().name();
        }
        return new TableName(
                Objects.requireNonNullElse(event.database(), ""), Objects.requireNonNullElse(event.table(), ""));
    }
}
