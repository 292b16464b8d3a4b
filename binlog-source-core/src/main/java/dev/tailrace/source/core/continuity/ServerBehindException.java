package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.error.TailraceException;

/** The server lacks transactions that the sink has. It may be a replica that has yet to apply them. */
public final class ServerBehindException extends TailraceException {
    private static final long serialVersionUID = 1;

    ServerBehindException(String message) {
        super(message);
    }
}
