/** The flags with which read, tail, undo and stats choose changes, and the stream of those changes. */
@NullMarked
package dev.tailrace.launcher.choice;

import org.jspecify.annotations.NullMarked;
