package dev.tailrace.source.core.commit;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.format.event.Event;
import dev.tailrace.source.core.flavour.LogParts;
import dev.tailrace.source.core.flavour.LogView;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.List;
import java.util.function.BiPredicate;

/** The log of the server that a stream or a feed follows. Questions go to {@link ServerAccess#second}. */
public record FollowedLog(ServerAccess access, ServerLog log) implements LogView {
    @Override
    public FilePosition readUpTo() {
        return log.position();
    }

    @Override
    public FilePosition end() {
        return access.second().endOfLog();
    }

    @Override
    public List<FilePosition> files() {
        return access.second().logFiles();
    }

    @Override
    public void read(FilePosition from, FilePosition to, BiPredicate<Event, FilePosition> goOn) {
        partsOf(access).read(from, to, goOn);
    }

    /** For any thread. */
    public static LogParts partsOf(ServerAccess access) {
        return (from, to, goOn) -> read(access, from, to, goOn);
    }

    private static void read(
            ServerAccess access, FilePosition from, FilePosition to, BiPredicate<Event, FilePosition> goOn) {
        try (Server server = access.openAnotherConnection()) {
            ServerLog part = server.logFrom(from, false);
            part.passOverLargeBodies();
            boolean wanted = true;
            while (wanted && !part.hasReached(to)) {
                wanted = goOn.test(part.next(), part.position());
            }
        }
    }
}
