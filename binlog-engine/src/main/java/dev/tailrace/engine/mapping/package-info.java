/** Hands a row's values to databind, so that it can build an embedder's record and lose nothing. */
@NullMarked
package dev.tailrace.engine.mapping;

import org.jspecify.annotations.NullMarked;
