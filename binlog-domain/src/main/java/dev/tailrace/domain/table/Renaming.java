package dev.tailrace.domain.table;

import java.util.Map;

/**
 * A logged change of a table's name, or of those of its columns.
 *
 * @param columns from each old name to the new one
 */
public record Renaming(TableName from, TableName to, Map<String, String> columns) {}
