/** What a statement means: its kind, its subjects, and the changes that it makes to a schema. */
@NullMarked
package dev.tailrace.schema.statement;

import org.jspecify.annotations.NullMarked;
