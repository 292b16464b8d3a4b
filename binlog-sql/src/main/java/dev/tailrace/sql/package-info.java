/** What SQL needs in every dialect. */
@NullMarked
package dev.tailrace.sql;

import org.jspecify.annotations.NullMarked;
