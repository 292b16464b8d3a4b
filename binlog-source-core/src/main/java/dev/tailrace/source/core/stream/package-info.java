/** Follows a live server's changes: where to start, how to resume, and when it has caught up. */
@NullMarked
package dev.tailrace.source.core.stream;

import org.jspecify.annotations.NullMarked;
