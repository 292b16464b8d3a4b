package dev.tailrace.domain.table;

import java.util.Map;
import java.util.Set;

/**
 * A logged change of a table's name, or of the names that its columns have.
 *
 * @param columns from each old name to the new one
 * @param added the names of new columns
 */
public record Renaming(TableName from, TableName to, Map<String, String> columns, Set<String> added) {}
