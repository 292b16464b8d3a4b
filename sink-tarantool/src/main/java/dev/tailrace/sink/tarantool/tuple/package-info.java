/** Changes as the MessagePack that {@code batches.lua} takes. */
@NullMarked
package dev.tailrace.sink.tarantool.tuple;

import org.jspecify.annotations.NullMarked;
