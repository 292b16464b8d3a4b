/** Waiting, scratch folders and other programs, for the rest of the harness. */
@NullMarked
package dev.tailrace.it.support;

import org.jspecify.annotations.NullMarked;
