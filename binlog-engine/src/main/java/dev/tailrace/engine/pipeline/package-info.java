/** Carries one source's changes or GTIDs to one sink. */
@NullMarked
package dev.tailrace.engine.pipeline;

import org.jspecify.annotations.NullMarked;
