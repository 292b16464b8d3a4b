/** What a source hands to the engine: a reader of committed transactions, and a snapshot to merge with them. */
@NullMarked
package dev.tailrace.domain.stream;

import org.jspecify.annotations.NullMarked;
