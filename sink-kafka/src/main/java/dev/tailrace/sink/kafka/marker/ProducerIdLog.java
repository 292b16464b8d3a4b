package dev.tailrace.sink.kafka.marker;

import dev.tailrace.sink.kafka.state.StateTopic;
import java.util.OptionalLong;

/**
 * Notes the id under which one producer writes. Kafka replaces it when its epoch runs out, and records that hang under
 * the old one would then pass for a stranger's.
 */
public final class ProducerIdLog {
    private static final int LAST_EPOCH = Short.MAX_VALUE - 1;

    private final MarkerCheck markers;
    private final StateTopic state;
    private OptionalLong id = OptionalLong.empty();
    private int transactionsUntilAsking;

    public ProducerIdLog(MarkerCheck markers, StateTopic state) {
        this.markers = markers;
        this.state = state;
    }

    /** Asks Kafka only as often as the id can have changed. A transaction spends one epoch, or two if it fails. */
    public void beforeTransaction() {
        if (transactionsUntilAsking-- <= 0) {
            transactionsUntilAsking = LAST_EPOCH;
            markers.lastTransaction().ifPresent(current -> {
                state.noteProducer(current.producerId());
                id = OptionalLong.of(current.producerId());
                transactionsUntilAsking = (LAST_EPOCH - current.producerEpoch()) / 2;
            });
        }
    }

    /** That of the last transaction; empty if the brokers do not say. */
    public OptionalLong id() {
        return id;
    }
}
