/** Turns a HOCON file into checked settings. */
@NullMarked
package dev.tailrace.launcher.config;

import org.jspecify.annotations.NullMarked;
