/** Reads the manual, so that tests can do what it says. */
@NullMarked
package dev.tailrace.it.manual;

import org.jspecify.annotations.NullMarked;
