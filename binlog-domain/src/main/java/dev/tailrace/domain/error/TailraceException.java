package dev.tailrace.domain.error;

import org.jspecify.annotations.Nullable;

/**
 * A failure that stops a pipeline. The message is shown to the operator without a stack trace, so it names the cause
 * and the remedy, and never holds a secret.
 */
public class TailraceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TailraceException(String message) {
        super(message);
    }

    public TailraceException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
