/** Finds a server and an account for a command that has no configuration file. */
@NullMarked
package dev.tailrace.launcher.init;

import org.jspecify.annotations.NullMarked;
