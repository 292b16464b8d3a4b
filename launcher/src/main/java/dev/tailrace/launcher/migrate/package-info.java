/** Reads the files of Debezium and Maxwell for {@code tailrace import}, and prints what takes their place. */
@NullMarked
package dev.tailrace.launcher.migrate;

import org.jspecify.annotations.NullMarked;
