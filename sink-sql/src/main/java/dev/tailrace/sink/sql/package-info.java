/** The {@code postgres} and {@code mysql} sinks. */
@NullMarked
package dev.tailrace.sink.sql;

import org.jspecify.annotations.NullMarked;
