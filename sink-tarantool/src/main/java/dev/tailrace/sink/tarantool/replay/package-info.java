/** Which changes the sink can replay in its spaces, and which tables it needs copied again. */
@NullMarked
package dev.tailrace.sink.tarantool.replay;

import org.jspecify.annotations.NullMarked;
