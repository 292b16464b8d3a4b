/**
 * Mirrors tables in Tarantool spaces. The other half of the sink, which runs inside Tarantool, is {@code mirror.lua}.
 */
@NullMarked
package dev.tailrace.sink.tarantool;

import org.jspecify.annotations.NullMarked;
