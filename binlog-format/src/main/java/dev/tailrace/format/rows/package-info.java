/** Table maps and rows events, turned into tables and immutable views of their rows. */
@NullMarked
package dev.tailrace.format.rows;

import org.jspecify.annotations.NullMarked;
