/** The changes that the tools are given to read. */
@NullMarked
package dev.tailrace.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
