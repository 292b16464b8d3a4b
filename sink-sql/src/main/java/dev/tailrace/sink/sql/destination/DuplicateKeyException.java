package dev.tailrace.sink.sql.destination;

import dev.tailrace.domain.error.TailraceException;

/** The target refused a row because of a unique index. */
public final class DuplicateKeyException extends TailraceException {
    private static final long serialVersionUID = 1;

    public DuplicateKeyException(String message) {
        super(message);
    }
}
