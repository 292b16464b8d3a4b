/** What a running process tells its operator over HTTP. */
@NullMarked
package dev.tailrace.launcher.status;

import org.jspecify.annotations.NullMarked;
