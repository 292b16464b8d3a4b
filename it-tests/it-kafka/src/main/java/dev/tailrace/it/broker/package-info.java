/** What runs in a test broker's JVM. */
@NullMarked
package dev.tailrace.it.broker;

import org.jspecify.annotations.NullMarked;
