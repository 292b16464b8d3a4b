/** Rows and the values in them. */
@NullMarked
package dev.tailrace.domain.row;

import org.jspecify.annotations.NullMarked;
