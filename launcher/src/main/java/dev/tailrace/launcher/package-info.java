/** The entry point of the {@code tailrace} command. */
@NullMarked
package dev.tailrace.launcher;

import org.jspecify.annotations.NullMarked;
