/** A checkpoint in a compacted topic, as the Kafka sink and the Connect connector both keep one. */
@NullMarked
package dev.tailrace.kafka;

import org.jspecify.annotations.NullMarked;
