/** The GTIDs of one server, each reported only once its rows can be read there. */
@NullMarked
package dev.tailrace.source.core.feed;

import org.jspecify.annotations.NullMarked;
