/** Which columns each table had at each position of the log. */
@NullMarked
package dev.tailrace.source.core.history;

import org.jspecify.annotations.NullMarked;
