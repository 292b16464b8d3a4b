package dev.tailrace.domain.change;

import dev.tailrace.domain.table.TableName;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Comes before the first row that a sink gets of a transaction, or after the last event of one that had rows. Only a sink
 * that asks for them gets them. Like a row, each comes once to a sink that resumes inside a transaction.
 *
 * @param type {@link ChangeType#BEGIN} or {@link ChangeType#END}
 * @param counts at the end, the last {@link RowOrder#inTable} of each table, in the order of their first rows
 */
public record TransactionMarker(ChangeType type, Transaction transaction, Map<TableName, Long> counts)
        implements ChangeEvent {

    @Override
    public @Nullable String database() {
        return null;
    }

    /** Without a database this names no table, so markers are counted apart from all changes. */
    @Override
    public String table() {
        return "transaction";
    }

    @Override
    public long timestamp() {
        return transaction.commitTime();
    }

    @Override
    public long index() {
        return last() ? 1 : 0;
    }

    /** The change before an end is marked as the last too. */
    @Override
    public boolean last() {
        return type == ChangeType.END;
    }

    @Override
    public TransactionMarker asLast() {
        return this;
    }
}
