package dev.tailrace.domain.check;

import java.util.List;

/**
 * Whether one server can serve one sink.
 *
 * @param ofServer the link, the account and the settings, which other sinks share
 * @param ofSink the sink's own tables and position
 */
public record ServerReport(String address, List<Finding> ofServer, List<Finding> ofSink) {
    /** The topic of the finding that says whether the server answers. */
    public static final String CONNECTION = "connection";

    /** The topic of the finding that says whether the server's log goes on from the sink's position. */
    public static final String POSITION = "position";
}
