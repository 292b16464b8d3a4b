/** Turns changes into statements, in the same way for every target. */
@NullMarked
package dev.tailrace.sink.sql.replay;

import org.jspecify.annotations.NullMarked;
