package dev.tailrace.schema.alter;

import dev.tailrace.schema.definition.ColumnDefinition;
import org.jspecify.annotations.Nullable;

/**
 * A column after an alteration, and where it came from.
 *
 * @param old null if it is new
 * @param spec null unless the statement defines it
 */
record ColumnOrigin(
        ColumnDefinition column,
        @Nullable ColumnDefinition old,
        @Nullable ColumnSpec spec) {}
