/** A live server: what it says about its log, and the log as it sends it. */
@NullMarked
package dev.tailrace.source.core.server;

import org.jspecify.annotations.NullMarked;
