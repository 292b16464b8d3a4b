/** What the statements of a binlog make of its tables, as far as the binlog alone tells. */
@NullMarked
package dev.tailrace.format.history;

import org.jspecify.annotations.NullMarked;
