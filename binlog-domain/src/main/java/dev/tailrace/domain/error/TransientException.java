package dev.tailrace.domain.error;

import org.jspecify.annotations.Nullable;

/** A failure that may pass, such as a lost link. The engine waits and tries again. */
public class TransientException extends TailraceException {
    private static final long serialVersionUID = 1;

    public TransientException(String message) {
        super(message);
    }

    public TransientException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
