package dev.tailrace.domain.sink;

import dev.tailrace.domain.error.TailraceException;

/** The consumer has left on purpose, as when a pipe closes. The process stops quietly, short of the batch. */
public final class DestinationClosedException extends TailraceException {
    private static final long serialVersionUID = 1;

    public DestinationClosedException(String message) {
        super(message);
    }
}
