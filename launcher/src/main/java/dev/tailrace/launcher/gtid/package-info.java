/** The {@code tailrace gtid} command. */
@NullMarked
package dev.tailrace.launcher.gtid;

import org.jspecify.annotations.NullMarked;
