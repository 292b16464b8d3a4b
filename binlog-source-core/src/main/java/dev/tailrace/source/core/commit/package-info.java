/** A server logs a transaction before it commits it. This tells a stream of changes when it has done both. */
@NullMarked
package dev.tailrace.source.core.commit;

import org.jspecify.annotations.NullMarked;
