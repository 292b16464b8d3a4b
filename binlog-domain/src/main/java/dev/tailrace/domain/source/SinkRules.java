package dev.tailrace.domain.source;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.table.Renaming;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a source must know of its sink's rules, which a stage behind the reader applies. The reading thread asks. */
public interface SinkRules {
    SinkRules NONE = new SinkRules() {};

    /** Whether they keep values or rows from the sink. No row may then be stored, or written to disk as it is. */
    default boolean keepSecrets() {
        return false;
    }

    /** Whether they differ from those under which the checkpoint was stored. */
    default boolean areNew() {
        return false;
    }

    /**
     * Holds the rules against the server's tables as they are today.
     *
     * @param visible all that the account can see
     * @param admitted the sink's, as their rows have them
     */
    default List<Finding> check(Collection<TableName> visible, Collection<Table> admitted) {
        return List.of();
    }

    /**
     * New rules use today's names.
     *
     * @param ahead the renamings, oldest first, that the reader has yet to pass
     * @param atPosition gives a table as it is at the reader's position, if that is known
     */
    default void anticipate(List<Renaming> ahead, Function<TableName, @Nullable Table> atPosition) {}

    /** No logged DDL has made this table. Throws if it may be a protected one under a new name. */
    default void vetUnannounced(Table table) {}

    /** Whether a copy of the table that was made under the stored rules differs from one under these. */
    default boolean outdateCopyOf(TableName table) {
        return false;
    }

    /** Whether a sink that begins with a snapshot wants this table in it. */
    default boolean wantFirstCopyOf(TableName table) {
        return true;
    }

    /** Whether the sink is meant to have every change to the table, and its first copy. */
    default boolean keepWhole(TableName table) {
        return true;
    }

    /** The names of the columns that a snapshot need not select, unless it pages by them. */
    default Set<String> unwantedColumns(Table table) {
        return Set.of();
    }

    /** Whether the values of these columns in just any row may be something that the sink must not see. */
    default boolean hide(TableName table, List<String> columns) {
        return false;
    }

    /** Whether the sink wants the id of the session that ran each transaction. */
    default boolean wantConnectionIds() {
        return false;
    }

    /** Whether the sink may not hear of an update to a row that it is meant to have. */
    default boolean withholdUpdatesOf(TableName table) {
        return false;
    }
}
