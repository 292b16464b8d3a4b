/** Holds each transaction until its verdict, then turns it into change events. */
@NullMarked
package dev.tailrace.format.transaction;

import org.jspecify.annotations.NullMarked;
