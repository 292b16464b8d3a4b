package dev.tailrace.sink.kafka.marker;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.sink.kafka.state.StateRecords;
import java.util.Set;

/**
 * The stored checkpoint, once no transaction hangs. If records behind it are lost, its values cannot be read, so the sink
 * stops at every start. Its keys can, which is all that {@code tailrace checkpoint set} needs to replace it.
 */
public record Recovered(StateRecords stored, boolean hasLostRecords) implements Checkpoint {
    @Override
    public Set<String> keys() {
        return stored.checkpoint().keys();
    }

    @Override
    public byte[] get(String key) {
        requireWhole();
        return stored.checkpoint().get(key);
    }

    public void requireWhole() {
        if (hasLostRecords) {
            throw new TailraceException("Kafka left this sink's last commit hanging on some partitions, and aborted it"
                            + " there before it could be repaired. Those changes are not in their topics. Send them again"
                            + " with 'tailrace checkpoint set', from a position before the newest record that a"
                            + " read_committed consumer sees in each partition.")
                    .summarised("Kafka has aborted part of a commit.");
        }
    }
}
