package dev.tailrace.sink.kafka.cluster;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;

/** Kafka did not take a record. A broker's words may quote it, so only the classes of the causes are kept. */
public final class RefusedRecordException extends KafkaException {
    private static final long serialVersionUID = 1;

    private final Class<?>[] kinds;

    public RefusedRecordException(String topic, Throwable refusal) {
        this(
                topic,
                Stream.iterate(refusal, Objects::nonNull, Throwable::getCause)
                        .map(Object::getClass)
                        .toArray(Class<?>[]::new));
    }

    private RefusedRecordException(String topic, Class<?>[] kinds) {
        super("Cannot write to the topic " + topic + ": " + kinds[kinds.length - 1].getSimpleName());
        this.kinds = kinds;
    }

    boolean wasFor(Class<? extends Throwable> kind) {
        return Arrays.stream(kinds).anyMatch(kind::isAssignableFrom);
    }
}
