/** Standard output, for the sink and the commands that print changes. */
@NullMarked
package dev.tailrace.domain.output;

import org.jspecify.annotations.NullMarked;
