/** Holds each event against its length and checksum, as the head of its file describes them. */
@NullMarked
package dev.tailrace.format.verification;

import org.jspecify.annotations.NullMarked;
