package dev.tailrace.source.core.stream;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.source.core.hosts.HostStatus;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerLog;
import org.jspecify.annotations.Nullable;

/**
 * A server that is sending its log from a position that it was proved to continue.
 *
 * @param stopAt where a stream that ends has caught up; null for one that does not
 */
record Dump(
        Server server,
        HostStatus status,
        ServerLog log,
        boolean semiSynchronous,
        @Nullable FilePosition stopAt) {}
