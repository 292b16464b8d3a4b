/** Reading the little-endian bytes of which both the servers' protocol and their binlog are made. */
@NullMarked
package dev.tailrace.domain.bytes;

import org.jspecify.annotations.NullMarked;
