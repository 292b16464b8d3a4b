/** Tables, their columns, and filters over their names. */
@NullMarked
package dev.tailrace.domain.table;

import org.jspecify.annotations.NullMarked;
