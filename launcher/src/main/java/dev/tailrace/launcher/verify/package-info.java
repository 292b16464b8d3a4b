/** Connects {@code verify} and {@code cutover} to a configured mirror, and prints what they find. */
@NullMarked
package dev.tailrace.launcher.verify;

import org.jspecify.annotations.NullMarked;
