/**
 * A tolerant reader for both dialects. The server has checked the syntax, so it reads what bears on a row and passes
 * over the rest.
 */
@NullMarked
package dev.tailrace.schema.parser;

import org.jspecify.annotations.NullMarked;
