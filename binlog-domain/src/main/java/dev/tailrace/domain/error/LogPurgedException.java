package dev.tailrace.domain.error;

import org.jspecify.annotations.Nullable;

/** The server has purged a part of its log that a sink needs. A sink may have agreed to start over with a snapshot then. */
public final class LogPurgedException extends TailraceException {
    public static final String SUMMARY = "The server has purged a part of its log that the sink needs.";

    private static final long serialVersionUID = 1;

    public LogPurgedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
