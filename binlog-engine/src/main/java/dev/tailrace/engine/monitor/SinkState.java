package dev.tailrace.engine.monitor;

import java.util.Locale;

/** What a sink's pipeline is doing. */
public enum SinkState {
    /** No server has sent its log yet. */
    STARTING,
    STREAMING,
    /** Copying tables, and streaming meanwhile. */
    SNAPSHOT,
    /** A batch has waited long for its acknowledgement, with no error. */
    STALLED,
    /** The server answers, but no longer gets its source's changes, and no other host will do. */
    SERVER_STALLED,
    /** The destination has failed, and is being tried again. */
    RETRYING,
    /** The link to the server has failed, and is being tried again. */
    RECONNECTING,
    /** Ended by an error. Only a restart brings it back. */
    FAILED,
    STOPPED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
