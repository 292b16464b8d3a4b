/** Chooses the columns and rows that a sink gets. Only {@code Rule} is API. */
@NullMarked
package dev.tailrace.engine.rules;

import org.jspecify.annotations.NullMarked;
