/** What is particular to MySQL: its GTIDs, its dump request and its own events. */
@NullMarked
package dev.tailrace.source.mysql;

import org.jspecify.annotations.NullMarked;
