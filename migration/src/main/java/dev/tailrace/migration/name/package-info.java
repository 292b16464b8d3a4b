/** Turns regular expressions into our patterns, exactly or not at all. */
@NullMarked
package dev.tailrace.migration.name;

import org.jspecify.annotations.NullMarked;
