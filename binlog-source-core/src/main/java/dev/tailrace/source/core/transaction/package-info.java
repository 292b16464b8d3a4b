/** Holds each transaction until its verdict, then turns it into change events. */
@NullMarked
package dev.tailrace.source.core.transaction;

import org.jspecify.annotations.NullMarked;
