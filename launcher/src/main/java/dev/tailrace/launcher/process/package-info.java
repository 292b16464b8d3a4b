/** Runs pipelines as a process: signals, failure reports and exit statuses. */
@NullMarked
package dev.tailrace.launcher.process;

import org.jspecify.annotations.NullMarked;
