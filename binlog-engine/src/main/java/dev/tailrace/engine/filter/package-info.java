/** Chooses tables by name. */
@NullMarked
package dev.tailrace.engine.filter;

import org.jspecify.annotations.NullMarked;
