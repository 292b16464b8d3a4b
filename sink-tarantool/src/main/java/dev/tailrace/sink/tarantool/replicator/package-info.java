/** The import of what {@code replicatord}, the MySQL-to-Tarantool replicator, leaves behind. */
@NullMarked
package dev.tailrace.sink.tarantool.replicator;

import org.jspecify.annotations.NullMarked;
