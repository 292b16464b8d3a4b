/** The subcommands: their flags, and what they print. */
@NullMarked
package dev.tailrace.launcher.command;

import org.jspecify.annotations.NullMarked;
