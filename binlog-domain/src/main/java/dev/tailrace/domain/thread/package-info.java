/** The threads that the engine and the sinks start. */
@NullMarked
package dev.tailrace.domain.thread;

import org.jspecify.annotations.NullMarked;
