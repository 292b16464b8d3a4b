/** Changes as the MessagePack that {@code mirror.lua} takes. */
@NullMarked
package dev.tailrace.sink.tarantool.tuple;

import org.jspecify.annotations.NullMarked;
