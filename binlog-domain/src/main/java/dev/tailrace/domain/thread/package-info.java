/** The threads that the engine and the sinks start, and their failures. Not part of the API. */
@NullMarked
package dev.tailrace.domain.thread;

import org.jspecify.annotations.NullMarked;
