/** The language of {@code where}: a condition is parsed once, bound to a table, and tested on rows. Not API: it may change. */
@NullMarked
package dev.tailrace.engine.condition;

import org.jspecify.annotations.NullMarked;
