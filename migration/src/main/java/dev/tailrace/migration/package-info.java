/** Another tool's settings in our terms. Nothing here reads a file or connects to anything. */
@NullMarked
package dev.tailrace.migration;

import org.jspecify.annotations.NullMarked;
