package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.stream.ChangeConsumer;
import org.jspecify.annotations.Nullable;

/** Stays one change behind, so that it can mark the last of a transaction. */
public final class LastChangeMarker implements ChangeConsumer {
    private final ChangeConsumer next;
    private @Nullable ChangeEvent held;
    private int heldSize;

    public LastChangeMarker(ChangeConsumer next) {
        this.next = next;
    }

    @Override
    public void accept(ChangeEvent change, int size) {
        if (held != null) {
            next.accept(held, heldSize);
        }
        held = change;
        heldSize = size;
    }

    public void endTransaction() {
        ChangeEvent last = held;
        held = null;
        if (last != null) {
            next.accept(last.asLast(), heldSize);
        }
    }
}
