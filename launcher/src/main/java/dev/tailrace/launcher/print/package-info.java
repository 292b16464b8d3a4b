/** Prints changes in the formats that only commands have. */
@NullMarked
package dev.tailrace.launcher.print;

import org.jspecify.annotations.NullMarked;
