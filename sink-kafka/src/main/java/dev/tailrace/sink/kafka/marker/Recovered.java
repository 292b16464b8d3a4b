package dev.tailrace.sink.kafka.marker;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.sink.kafka.state.StateRecords;
import java.util.Set;

/**
 * The stored checkpoint, once no transaction hangs. If the last commit is torn, its values cannot be read, so the sink
 * stops at every start. Its keys can, which is all that {@code tailrace checkpoint set} needs to replace it.
 */
public record Recovered(StateRecords stored, boolean isTorn) implements Checkpoint {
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
        if (isTorn) {
            throw new TailraceException(
                            "Kafka left this sink's last commit hanging on some partitions, and it could only"
                                    + " be aborted there. Its changes may be in some partitions and missing from others. Send them"
                                    + " again with 'tailrace checkpoint set', from a position before the newest record that a"
                                    + " read_committed consumer sees in each partition. That repeats those which did arrive.")
                    .summarised("Kafka has aborted part of a commit.");
        }
    }
}
