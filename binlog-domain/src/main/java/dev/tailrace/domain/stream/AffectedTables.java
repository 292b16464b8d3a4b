package dev.tailrace.domain.stream;

import dev.tailrace.domain.table.TableName;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The tables that a committed statement bears on.
 *
 * @param changed those whose rows or definition it may have changed
 * @param before of the tables that DDL names, those that may have existed before it
 * @param after those that may exist after it
 */
public record AffectedTables(Predicate<TableName> changed, Set<TableName> before, Set<TableName> after) {}
