package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.GtidListener;
import dev.tailrace.source.core.link.Connection;
import java.util.function.Supplier;

/**
 * What a {@link Visibility} works with.
 *
 * @param connection for queries; the log comes on another
 * @param endOfLog asks the server, with one query
 * @param readUpTo the position just after the last event read
 */
public record FeedContext(
        Connection connection,
        String address,
        Supplier<FilePosition> endOfLog,
        Supplier<FilePosition> readUpTo,
        GtidListener listener) {}
