package dev.tailrace.source.core.flavour;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.source.GtidListener;
import java.util.function.Consumer;

/**
 * What a {@link Visibility} works with.
 *
 * @param connection for queries; the log comes on another
 * @param withholding is told why, when a readable GTID is kept from the listener
 */
public record FeedContext(
        Connection connection, String address, LogView log, GtidListener listener, Consumer<String> withholding) {}
