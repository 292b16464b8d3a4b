/** Failures, sorted by what the caller should do about them. */
@NullMarked
package dev.tailrace.domain.error;

import org.jspecify.annotations.NullMarked;
