/** Reads binlog files as the origin of a pipeline. */
@NullMarked
package dev.tailrace.launcher.read;

import org.jspecify.annotations.NullMarked;
