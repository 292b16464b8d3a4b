package dev.tailrace.domain.stream;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.SchemaChange;
import java.util.List;

/** Takes changes in order. It may block, which holds the reader back. */
public interface ChangeConsumer extends SchemaListener {
    /** @param size roughly how many bytes of memory the change keeps alive */
    void accept(ChangeEvent change, int size);

    @Override
    default void redefine(List<SchemaChange> statement) {}
}
