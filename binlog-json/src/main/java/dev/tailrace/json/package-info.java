/** Change events as lines of JSON. */
@NullMarked
package dev.tailrace.json;

import org.jspecify.annotations.NullMarked;
