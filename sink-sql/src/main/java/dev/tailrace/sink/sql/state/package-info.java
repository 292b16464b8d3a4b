/** What a mirror keeps about itself in the target. */
@NullMarked
package dev.tailrace.sink.sql.state;

import org.jspecify.annotations.NullMarked;
