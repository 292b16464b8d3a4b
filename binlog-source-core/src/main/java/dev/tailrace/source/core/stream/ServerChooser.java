package dev.tailrace.source.core.stream;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.LogPurgedException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.source.core.continuity.ServerBehindException;
import dev.tailrace.source.core.hosts.HostPolicy;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Finds a member of the group that can carry the stream on, waiting a bounded time for one that cannot yet. */
final class ServerChooser {
    private static final Duration PAUSE = Duration.ofMillis(250);

    /** A refusal can take the reading of a whole log, and seldom changes. */
    private static final long REFUSAL_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final List<String> addresses = new ArrayList<>();
    private final ServerGroup group;
    private final ServerAccess access;
    private final HostPolicy policy;
    private int next;
    private boolean hasFollowed;

    /** Takes over a server, or throws to say why it will not do. */
    interface Attempt<T> {
        /**
         * @param choosy whether to pass over a server that is not keeping up
         * @return null if it has done so
         */
        @Nullable
        T on(Server server, boolean choosy);
    }

    ServerChooser(ServerGroup group, ServerAccess access, TableFilter tables) {
        this.group = group;
        this.access = access;
        for (ServerSettings member : group.members()) {
            addresses.add(member.address());
        }
        this.policy = new HostPolicy(addresses, tables, group.members().get(0).readTimeout());
    }

    ServerGroup group() {
        return group;
    }

    HostPolicy policy() {
        return policy;
    }

    /** The next choice begins with this member. */
    void prefer(String address) {
        next = addresses.indexOf(address);
    }

    /**
     * Tries each member in turn. After a lost link the member that had it comes last, since it may take long to answer.
     *
     * @throws TransientException if no member can be reached
     */
    <T> T choose(Attempt<T> attempt) {
        long deadline = System.nanoTime() + group.catchUpTimeout().toNanos();
        Map<Integer, Refusal> refusals = new HashMap<>();
        for (boolean first = true; ; first = false) {
            List<TailraceException> failures = new ArrayList<>();
            T chosen = tryEach(attempt, refusals, failures);
            if (chosen != null) {
                hasFollowed = true;
                return chosen;
            }
            String causes = failures.stream().map(Throwable::getMessage).collect(Collectors.joining(" "));
            if (failures.stream().allMatch(TransientException.class::isInstance)) {
                throw new TransientException(causes, failures.get(0));
            }
            if (failures.stream().noneMatch(ServerChooser::mayChange) || System.nanoTime() - deadline >= 0) {
                // A member that is down may still have the log, and starting over would give it up for good.
                throw failures.stream().allMatch(LogPurgedException.class::isInstance)
                        ? new LogPurgedException(causes, failures.get(0))
                        : new TailraceException(causes, failures.get(0));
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

    private record Refusal(TailraceException cause, long at) {}

    /** A member that is not keeping up gets a second turn, after all the others. */
    private <T> @Nullable T tryEach(
            Attempt<T> attempt, Map<Integer, Refusal> refusals, List<TailraceException> failures) {
        int size = group.members().size();
        List<Integer> turns = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            turns.add((next + i) % size);
        }
        for (int turn = 0; turn < turns.size(); turn++) {
            int member = turns.get(turn);
            Refusal refusal = refusals.get(member);
            if (refusal != null && System.nanoTime() - refusal.at() < REFUSAL_NANOS) {
                failures.add(refusal.cause());
                continue;
            }
            try {
                T chosen = tryOne(group.members().get(member), attempt, group.failsOver() && turn < size);
                if (chosen != null) {
                    next = (member + 1) % size;
                    return chosen;
                }
                turns.add(member);
            } catch (TailraceException e) {
                if (isMistake(e)) {
                    throw e;
                }
                if (!mayChange(e)) {
                    refusals.put(member, new Refusal(e, System.nanoTime()));
                }
                failures.add(e);
            }
        }
        return null;
    }

    private static boolean mayChange(TailraceException failure) {
        return failure instanceof TransientException || failure instanceof ServerBehindException;
    }

    /** Until the account has been seen to work, a refused login is no reason to wait for the other members. */
    private boolean isMistake(TailraceException failure) {
        return failure instanceof ConfigurationException
                || (!hasFollowed
                        && failure instanceof ServerErrorException refusal
                        && refusal.code() == ErrorCode.ER_ACCESS_DENIED_ERROR);
    }

    private <T> @Nullable T tryOne(ServerSettings member, Attempt<T> attempt, boolean choosy) {
        Server server = access.connect(member);
        T chosen = null;
        try {
            chosen = attempt.on(server, choosy);
            return chosen;
        } finally {
            if (chosen == null) {
                server.close();
            }
        }
    }
}
