/** Which column of which table goes to which field of which space. */
@NullMarked
package dev.tailrace.sink.tarantool.mapping;

import org.jspecify.annotations.NullMarked;
