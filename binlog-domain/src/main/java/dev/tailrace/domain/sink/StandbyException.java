package dev.tailrace.domain.sink;

import dev.tailrace.domain.error.TransientException;

/**
 * From {@link CheckpointingSink#takeOver}: another instance is writing, and this one is to wait until that has died. The
 * engine asks again soon, and counts no failure.
 */
public final class StandbyException extends TransientException {
    private static final long serialVersionUID = 1;

    public StandbyException(String message) {
        super(message);
    }
}
