/** Changes as JSON lines on standard output. */
@NullMarked
package dev.tailrace.sink.stdout;

import org.jspecify.annotations.NullMarked;
