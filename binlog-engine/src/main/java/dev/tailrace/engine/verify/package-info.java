/** Compares a mirror with its source while both are written to. Begin at {@link dev.tailrace.engine.verify.Verification}. */
@NullMarked
package dev.tailrace.engine.verify;

import org.jspecify.annotations.NullMarked;
