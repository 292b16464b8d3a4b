/** The GTID feed's start, latency, throughput and memory. */
@NullMarked
package dev.tailrace.benchmarks.feed;

import org.jspecify.annotations.NullMarked;
