/** Loopback ports, and links that fail on cue. */
@NullMarked
package dev.tailrace.it.net;

import org.jspecify.annotations.NullMarked;
