package dev.tailrace.domain.stream;

import dev.tailrace.domain.table.TableName;
import java.util.Set;

/**
 * The admitted tables that a transaction's foreign keys can have changed without row events.
 *
 * @param reached all of them, whether or not the filter admits the parent
 * @param unreported those that were reached from a row which the sink did not get. A mirror gets the rows of filtered
 *     parents too, unless they cannot be read. It is then not asked, and these tables must be copied again.
 */
public record CascadedTables(Set<TableName> reached, Set<TableName> unreported) {
    public static final CascadedTables NONE = new CascadedTables(Set.of(), Set.of());
}
