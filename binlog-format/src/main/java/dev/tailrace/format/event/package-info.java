/** The framing of binlog events, common to a server's stream and to files. */
@NullMarked
package dev.tailrace.format.event;

import org.jspecify.annotations.NullMarked;
