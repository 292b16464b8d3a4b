/** Debezium, as the peer that tests and benchmarks compare with. */
@NullMarked
package dev.tailrace.it.debezium;

import org.jspecify.annotations.NullMarked;
