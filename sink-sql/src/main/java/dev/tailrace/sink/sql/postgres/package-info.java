/** All that is peculiar to PostgreSQL as a target. */
@NullMarked
package dev.tailrace.sink.sql.postgres;

import org.jspecify.annotations.NullMarked;
