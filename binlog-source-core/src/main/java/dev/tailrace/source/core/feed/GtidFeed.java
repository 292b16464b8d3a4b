package dev.tailrace.source.core.feed;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.GtidListener;
import dev.tailrace.domain.source.GtidStream;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.source.core.check.ServerCheck;
import dev.tailrace.source.core.check.StartGate;
import dev.tailrace.source.core.commit.CommitWait;
import dev.tailrace.source.core.commit.FollowedLog;
import dev.tailrace.source.core.commit.QueryPace;
import dev.tailrace.source.core.flavour.FeedContext;
import dev.tailrace.source.core.flavour.Obstacle;
import dev.tailrace.source.core.flavour.Visibility;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the log on one connection and asks what is readable on another. One thread does both, so there is never more
 * than one query in flight, and it covers all that was logged meanwhile.
 */
public final class GtidFeed implements GtidStream {
    private static final Logger LOG = LoggerFactory.getLogger(GtidFeed.class);

    /** The server's answer to a dump that it cannot go on with, as after a reset. The feed can start anywhere. */
    private static final int CANNOT_READ_LOG = 1236;

    private final ServerSettings settings;
    private final ServerAccess access = new ServerAccess();
    private final StartGate gate = new StartGate();

    public GtidFeed(ServerSettings settings) {
        this.settings = settings;
    }

    @Override
    public void follow(GtidListener listener) {
        try (Server streamed = access.connect(settings);
                Server queried = access.second()) {
            ServerLog log = openLog(streamed, queried);
            FeedContext feed = new FeedContext(
                    queried.connection(),
                    settings.address(),
                    new FollowedLog(access, log),
                    listener,
                    this::explainWithholding);
            relay(log, queried.flavour().visibility(feed));
        } catch (ServerErrorException e) {
            throw e.code() == CANNOT_READ_LOG ? new TransientException(requireNonNull(e.getMessage()), e) : e;
        } catch (TransientException e) {
            if (!access.isClosed()) {
                throw e;
            }
        } finally {
            listener.onUnavailable();
        }
    }

    private ServerLog openLog(Server streamed, Server queried) {
        ServerCheck check = new ServerCheck(queried);
        gate.admitFeed(check);
        try {
            ServerLog log = streamed.logFrom(queried.endOfLog(), false);
            log.passOverLargeBodies();
            // The first event shows that the account may read the log, before anything is promised.
            log.next();
            return log;
        } catch (ServerErrorException e) {
            throw StartGate.explain(check, e);
        }
    }

    /** Ends only by a failure, which closing the stream also causes. */
    private void relay(ServerLog log, Visibility visibility) {
        long lastHeard = System.nanoTime();
        QueryPace pace = new QueryPace(lastHeard);
        CommitWait commitWait = null;
        while (true) {
            long now = System.nanoTime();
            boolean ready = log.ready();
            long wait = pace.remaining(now);
            // Events that have arrived go first, so that the query covers them, but a flood of them cannot starve it.
            if (!visibility.hasQuestion() || (ready && wait > -QueryPace.SHORTEST_PERIOD)) {
                read(log, visibility);
                lastHeard = System.nanoTime();
                commitWait = visibility.hasQuestion() ? commitWait : null;
            } else if (!ready && now - lastHeard > settings.readTimeout().toNanos()) {
                throw new TransientException("Lost the link to " + settings.address() + ": its log has gone silent.");
            } else if (wait > 0) {
                LockSupport.parkNanos(wait);
            } else {
                Obstacle obstacle = visibility.ask();
                pace.answered(now, System.nanoTime(), obstacle == null);
                commitWait = obstacle == null ? null : prolong(commitWait, obstacle);
            }
        }
    }

    private CommitWait prolong(@Nullable CommitWait begun, Obstacle obstacle) {
        CommitWait wait = begun == null ? new CommitWait(settings.address()) : begun;
        wait.heldBy(obstacle);
        return wait;
    }

    private void explainWithholding(String reason) {
        LOG.warn("event=gtid_withheld server={} reason=\"{}\"", settings.address(), reason);
    }

    private static void read(ServerLog log, Visibility visibility) {
        Event event = log.next();
        visibility.onEvent(event);
        if (event.type() == EventType.HEARTBEAT && !log.ready()) {
            visibility.audit();
        }
    }

    @Override
    public void close() {
        access.close();
    }
}
