package dev.tailrace.domain.source;

import dev.tailrace.domain.error.TransientException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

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

    /** @throws TransientException the last member's, if none answers */
    public <T> T askFirstThatAnswers(Function<ServerSettings, T> question) {
        for (Iterator<ServerSettings> each = members.iterator(); ; ) {
            try {
                return question.apply(each.next());
            } catch (TransientException e) {
                if (!each.hasNext()) {
                    throw e;
                }
            }
        }
    }
}
