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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How far into a transaction a sink has got. Counting by table, as {@link ChangeEvent#index} does, keeps this true
 * under another filter.
 *
 * @param delivered how many changes of each table the sink has; a statement without one counts under an empty name
 */
public record UnfinishedTransaction(@Nullable Gtid gtid, FilePosition start, Map<TableName, Long> delivered) {
    public UnfinishedTransaction {
        delivered = Map.copyOf(delivered);
    }

    public static UnfinishedTransaction untouched(Transaction transaction) {
        return new UnfinishedTransaction(transaction.gtid(), transaction.position(), Map.of());
    }

    /** Another server logs the same GTID at another offset. */
    public boolean is(Transaction transaction) {
        return gtid == null ? start.equals(transaction.position()) : gtid.equals(transaction.gtid());
    }

    public boolean hasDelivered(ChangeEvent event) {
        return is(event.transaction()) && event.index() < delivered.getOrDefault(tableOf(event), 0L);
    }

    public boolean isBefore(Position position) {
        GtidPosition gtids = position.gtids();
        return (gtid == null || gtids == null) ? start.compareTo(position.file()) < 0 : gtids.contains(gtid);
    }

    /** This, once the next events of the transaction have been delivered too. */
    public UnfinishedTransaction after(List<ChangeEvent> events) {
        Map<TableName, Long> counts = new HashMap<>(delivered);
        for (int i = 0; i < events.size(); i++) {
            ChangeEvent event = events.get(i);
            if (i + 1 == events.size() || !sameTable(event, events.get(i + 1))) {
                counts.put(tableOf(event), event.index() + 1);
            }
        }
        return new UnfinishedTransaction(gtid, start, counts);
    }

    private static boolean sameTable(ChangeEvent one, ChangeEvent other) {
        return Objects.equals(one.table(), other.table()) && Objects.equals(one.database(), other.database());
    }

    private static TableName tableOf(ChangeEvent event) {
        if (event instanceof RowChange row) {
            return row.definition().name();
        }
        return new TableName(
                Objects.requireNonNullElse(event.database(), ""), Objects.requireNonNullElse(event.table(), ""));
    }
}
