/** A seeded proof that a mirror equals its tables, for any kind of mirror. */
@NullMarked
package dev.tailrace.it.mirror;

import org.jspecify.annotations.NullMarked;
