/**
 * Mirrors tables in Tarantool spaces. The other half of the sink, which runs inside Tarantool, is the Lua beside it.
 */
@NullMarked
package dev.tailrace.sink.tarantool;

import org.jspecify.annotations.NullMarked;
