/** Splits a log into groups: the events of one transaction, from its GTID to its ending. */
@NullMarked
package dev.tailrace.format.group;

import org.jspecify.annotations.NullMarked;
