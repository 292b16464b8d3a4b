/** How the clauses of one CREATE TABLE or ALTER TABLE turn a table into another. */
@NullMarked
package dev.tailrace.schema.alter;

import org.jspecify.annotations.NullMarked;
