/** Spelling on byte arrays, for the paths that every row takes. Not part of the API. */
@NullMarked
package dev.tailrace.domain.text;

import org.jspecify.annotations.NullMarked;
