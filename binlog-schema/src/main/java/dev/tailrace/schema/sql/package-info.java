/** SQL text as tokens, read the way the server that ran it did. */
@NullMarked
package dev.tailrace.schema.sql;

import org.jspecify.annotations.NullMarked;
