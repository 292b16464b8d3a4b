/** Timing processes, and reporting the figures. */
@NullMarked
package dev.tailrace.benchmarks.measure;

import org.jspecify.annotations.NullMarked;
