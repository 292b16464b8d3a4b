package dev.tailrace.domain.stream;

import dev.tailrace.domain.table.TableName;

/**
 * How far a snapshot has got. It follows the rows that it counts.
 *
 * @param tablesLeft counts the one being copied; 0 once the snapshot is complete
 * @param rows how many rows of {@code table} have been copied
 * @param estimatedRows how many it has; for a large table the server's guess, which can be far off
 */
public record SnapshotProgress(int tablesLeft, TableName table, long rows, long estimatedRows) implements StreamItem {}
