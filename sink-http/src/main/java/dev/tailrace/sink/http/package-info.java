/** Changes as JSON lines, posted to a URL. */
@NullMarked
package dev.tailrace.sink.http;

import org.jspecify.annotations.NullMarked;
