package dev.tailrace.connect.checkpoint;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.util.HashMap;
import java.util.Map;

/** What outlasts a task. Each {@link #store} fences those before it, as Kafka's producers do. */
public final class MemoryTopic {
    final Map<String, byte[]> values = new HashMap<>();
    int failuresToCome;
    private ConnectorStore owner;

    public ConnectorStore store() {
        return new ConnectorStore() {
            @Override
            public Map<String, byte[]> takeOver() {
                synchronized (values) {
                    owner = this;
                    return new HashMap<>(values);
                }
            }

            @Override
            public void commit(Map<String, byte[]> changes) {
                synchronized (values) {
                    if (owner != this) {
                        throw new TailraceException("Fenced.");
                    }
                    changes.forEach((name, value) -> values.compute(name, (key, older) -> value));
                    if (failuresToCome-- > 0) {
                        throw new TransientException("The answer was lost.");
                    }
                }
            }

            @Override
            public void close() {}
        };
    }

    /** What a task that starts now, with this offset, would go on from. */
    public WriteAheadLog open(Offset committed) {
        return new WriteAheadLog(store(), () -> committed, System::nanoTime);
    }
}
