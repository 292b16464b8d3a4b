package dev.tailrace.format.history;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.schema.cascade.ParentCascades;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables of one log, at the position that its reader has reached. The reading thread calls it. */
public interface TableHistory {
    /**
     * What asking the server has shown of a table.
     *
     * @param until rows logged before this need no other question, whatever the table's id; null for all rows
     * @param unloggedChange what the log left out, if that came before these rows. It has no target if only the
     *     table's details have changed, which needs a new reader but no event.
     */
    record Checked(@Nullable FilePosition until, @Nullable StatementEffect unloggedChange) {
        public static final Checked FOR_GOOD = new Checked(null, null);
    }

    /** Whether the filter admits this table only because it ignores case, and means another that exists. */
    default boolean isNamesake(TableName table) {
        return false;
    }

    /**
     * Makes sure that a table is what the log says it is. Call it before {@link #readerFor}, and whenever its id changes.
     *
     * @throws DecodeException if it is not, and the rows may have either definition
     */
    default Checked check(TableMap map, Event rows, FilePosition at) {
        return Checked.FOR_GOOD;
    }

    /**
     * How to read the rows that follow a table map.
     *
     * @param rows an event of such rows, whose labels the reader must know
     * @param at where the transaction starts
     * @throws DecodeException if the table's columns at this position cannot be known
     */
    TableReader readerFor(TableMap map, Event rows, FilePosition at);

    /** False only if no change of this table, admitted or not, can cascade into an admitted one. It asks no server. */
    default boolean mayCascade(TableName table) {
        return false;
    }

    /** What the table's changes reach, until the next call of this history. Null if they reach nothing. */
    default @Nullable ParentCascades cascadesOf(TableName table, FilePosition at) {
        return null;
    }

    /** The admitted tables that any cascade can reach. */
    default Set<TableName> cascadeTargets(FilePosition at) {
        return Set.of();
    }

    /** Whether the rows of a filtered table can be read without a search for its definition. */
    default boolean canRead(TableMap map) {
        return false;
    }

    /** Whether its deletes may be logged as updates, which end a row's period. */
    default boolean mayBeVersioned(TableMap map) {
        return false;
    }

    /** Takes every committed statement but transaction control, whichever tables it is about. */
    StatementEffect apply(QueryEvent statement, Dialect dialect, FilePosition at);
}
