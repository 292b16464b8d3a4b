/** The script that takes changes back. */
@NullMarked
package dev.tailrace.sql.undo;

import org.jspecify.annotations.NullMarked;
