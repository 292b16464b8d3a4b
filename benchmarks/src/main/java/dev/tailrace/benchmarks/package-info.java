/** The benchmark command, and one class for each thing that it measures. */
@NullMarked
package dev.tailrace.benchmarks;

import org.jspecify.annotations.NullMarked;
