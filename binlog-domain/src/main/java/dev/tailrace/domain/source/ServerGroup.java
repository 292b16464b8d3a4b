package dev.tailrace.domain.source;

import java.time.Duration;
import java.util.List;

/**
 * Servers that hold the same history, any of which a stream of changes may follow. One address counts as a group too,
 * since a proxy may stand in front of several.
 *
 * @param catchUpTimeout how long to wait for a server to have all that the sink has
 */
public record ServerGroup(List<ServerSettings> members, Duration catchUpTimeout) {
    public ServerGroup {
        members = List.copyOf(members);
        if (members.isEmpty()) {
            throw new IllegalArgumentException("A group needs at least one server.");
        }
    }

    public static ServerGroup of(ServerSettings... members) {
        return new ServerGroup(List.of(members), SourceSettings.CATCH_UP_TIMEOUT);
    }

    public boolean failsOver() {
        return members.size() > 1;
    }
}
