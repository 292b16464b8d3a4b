package dev.tailrace.source.core.stream;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.source.core.link.ServerErrorException;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** Finds a member of the group that can carry the stream on, waiting a bounded time for one that cannot yet. */
final class ServerChooser {
    private static final Duration PAUSE = Duration.ofMillis(250);

    private final ServerGroup group;
    private final ServerAccess access;
    private int next;
    private boolean hasFollowed;

    ServerChooser(ServerGroup group, ServerAccess access) {
        this.group = group;
        this.access = access;
    }

    /**
     * Tries each member in turn. After a lost link the member that had it comes last, since it may take long to answer.
     *
     * @param attempt takes over the server, or throws to say why it will not do
     * @throws TransientException if no member can be reached
     */
    <T> T choose(Function<Server, T> attempt) {
        long deadline = System.nanoTime() + group.catchUpTimeout().toNanos();
        for (boolean first = true; ; first = false) {
            List<TailraceException> failures = new ArrayList<>();
            while (failures.size() < group.members().size()) {
                try {
                    T chosen = tryNext(attempt);
                    hasFollowed = true;
                    return chosen;
                } catch (TailraceException e) {
                    if (isMistake(e)) {
                        throw e;
                    }
                    failures.add(e);
                }
            }
            String causes = failures.stream().map(Throwable::getMessage).collect(Collectors.joining(" "));
            if (failures.stream().allMatch(TransientException.class::isInstance)) {
                throw new TransientException(causes, failures.get(0));
            }
            boolean mayChange = failures.stream()
                    .anyMatch(e -> e instanceof TransientException || e instanceof ServerBehindException);
            if (!mayChange || System.nanoTime() - deadline >= 0) {
                throw new TailraceException(causes, failures.get(0));
            }
            if (first) {
                LoggerFactory.getLogger(ServerChooser.class)
                        .warn(
                                "event=waiting_for_server timeout_s={} cause=\"{}\"",
                                group.catchUpTimeout().toSeconds(),
                                causes);
            }
            access.pause(PAUSE);
        }
    }

    /** Until the account has been seen to work, a refused login is no reason to wait for the other members. */
    private boolean isMistake(TailraceException failure) {
        return failure instanceof ConfigurationException
                || (!hasFollowed
                        && failure instanceof ServerErrorException refusal
                        && refusal.code() == ErrorCode.ER_ACCESS_DENIED_ERROR);
    }

    private <T> T tryNext(Function<Server, T> attempt) {
        ServerSettings member = group.members().get(next);
        next = (next + 1) % group.members().size();
        Server server = access.connect(member);
        try {
            return attempt.apply(server);
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }
}
