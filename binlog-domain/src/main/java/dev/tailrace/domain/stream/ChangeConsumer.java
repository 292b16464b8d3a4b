package dev.tailrace.domain.stream;

import dev.tailrace.domain.change.ChangeEvent;

/** Takes changes in order. It may block, which holds the reader back. */
@FunctionalInterface
public interface ChangeConsumer {
    /** @param size roughly how many bytes of memory the change keeps alive */
    void accept(ChangeEvent change, int size);
}
