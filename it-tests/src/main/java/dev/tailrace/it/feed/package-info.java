/** Both ends of the GTID feed: the reader as a process, and a strict stand-in for ProxySQL. */
@NullMarked
package dev.tailrace.it.feed;

import org.jspecify.annotations.NullMarked;
