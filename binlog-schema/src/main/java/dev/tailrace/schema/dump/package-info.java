/** Definitions that the user supplies in a file. */
@NullMarked
package dev.tailrace.schema.dump;

import org.jspecify.annotations.NullMarked;
