/** An outbox: a table whose rows are messages that the application has written, and become records as they are. */
@NullMarked
package dev.tailrace.sink.kafka.outbox;

import org.jspecify.annotations.NullMarked;
