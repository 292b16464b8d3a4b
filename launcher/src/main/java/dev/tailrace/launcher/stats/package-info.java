/** {@code tailrace stats}: what fills a binlog, for a terminal, a program and a browser. */
@NullMarked
package dev.tailrace.launcher.stats;

import org.jspecify.annotations.NullMarked;
