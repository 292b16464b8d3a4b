package dev.tailrace.domain.error;

import org.jspecify.annotations.Nullable;

/**
 * Every server has purged a part of its log that a sink needs. A sink that has agreed to it then starts over with a
 * snapshot, so where that would do harm, the source throws a plain {@link TailraceException} instead.
 */
public final class LogPurgedException extends TailraceException {
    public static final String SUMMARY = "The server has purged a part of its log that the sink needs.";

    private static final long serialVersionUID = 1;

    public LogPurgedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
