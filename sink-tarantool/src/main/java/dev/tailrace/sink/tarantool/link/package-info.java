/** As much of Tarantool's binary protocol as it takes to log in and evaluate Lua. */
@NullMarked
package dev.tailrace.sink.tarantool.link;

import org.jspecify.annotations.NullMarked;
