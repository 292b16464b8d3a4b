/** Reads the binlog of either flavour, from a server or from files. */
@NullMarked
package dev.tailrace.source.core;

import org.jspecify.annotations.NullMarked;
