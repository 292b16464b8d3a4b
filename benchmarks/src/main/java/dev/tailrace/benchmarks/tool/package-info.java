/** The tools that are compared, each as a command line. */
@NullMarked
package dev.tailrace.benchmarks.tool;

import org.jspecify.annotations.NullMarked;
