/** Tables as the server stores them, including the columns that no query shows. */
@NullMarked
package dev.tailrace.schema.definition;

import org.jspecify.annotations.NullMarked;
