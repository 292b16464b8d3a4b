package dev.tailrace.sink.http;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;

/**
 * An event, and where its JSON is in the {@link Encoder}'s buffer. Some formats give an event two lines.
 *
 * @param serial tells it from all other entries, but for its own repeats
 */
record Entry(ChangeEvent event, long serial, int start, int end) {
    int length() {
        return end - start;
    }

    boolean isRow() {
        return event instanceof RowChange;
    }
}
