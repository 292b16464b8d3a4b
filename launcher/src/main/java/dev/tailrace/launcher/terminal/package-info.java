/** Shows progress on a terminal. */
@NullMarked
package dev.tailrace.launcher.terminal;

import org.jspecify.annotations.NullMarked;
