/** The framing of binlog events, common to a server's stream and to files. */
@NullMarked
package dev.tailrace.source.core.event;

import org.jspecify.annotations.NullMarked;
