package dev.tailrace.connect.checkpoint;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One connector's named values, of any size, with one writer at a time. */
public interface ConnectorStore extends AutoCloseable {
    /** Makes every earlier writer's commits fail, then reads all that they stored. Called once, and first. */
    Map<String, byte[]> takeOver();

    /**
     * Makes all changes durable, or none. A null value removes its key.
     *
     * @throws TransientException if the outcome is unknown; the next call must then cover the same keys
     */
    void commit(Map<String, byte @Nullable []> changes);

    @Override
    void close();
}
