/** Finds a server and an account for a command that has no configuration file. */
@NullMarked
package dev.tailrace.launcher.login;

import org.jspecify.annotations.NullMarked;
