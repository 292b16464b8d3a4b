package dev.tailrace.source.core.hosts;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the hosts of a group how they stand. Each has a thread of its own, so that a dead one holds nothing up. */
public final class Peers implements AutoCloseable {
    private final List<Peer> peers = new ArrayList<>();

    /** @param followed the one member that is not asked, if any */
    public Peers(ServerGroup group, @Nullable String followed) {
        for (ServerSettings member : group.members()) {
            if (!member.address().equals(followed)) {
                peers.add(new Peer(member));
            }
        }
    }

    /** The standing of each host that gave one when it was last asked, in the order of the group. */
    public List<HostStatus> latest() {
        List<HostStatus> standings = new ArrayList<>();
        for (Peer peer : peers) {
            HostStatus status = peer.status;
            if (status != null) {
                standings.add(status);
            }
        }
        return standings;
    }

    /** Waits until each host has answered once, or failed to. */
    public List<HostStatus> awaitFirst(ServerAccess waiter) {
        while (!waiter.isClosed() && !peers.stream().allMatch(peer -> peer.asked)) {
            waiter.pause(Duration.ofMillis(5));
        }
        return latest();
    }

    @Override
    public void close() {
        for (Peer peer : peers) {
            peer.access.close();
        }
    }

    private static final class Peer {
        private final ServerAccess access = new ServerAccess();
        private final ServerSettings settings;
        private volatile @Nullable HostStatus status;
        private volatile boolean asked;

        Peer(ServerSettings settings) {
            this.settings = settings;
            Daemons.start("tailrace-peer-" + settings.address(), this::keepAsking);
        }

        private void keepAsking() {
            while (!access.isClosed()) {
                try (Server server = access.connect(settings)) {
                    while (!access.isClosed()) {
                        status = HostStatus.of(server, status);
                        asked = true;
                        access.pause(settings.heartbeat());
                    }
                } catch (TailraceException e) {
                    // Such a host is no place to go. If it comes to that, the attempt says why.
                    status = null;
                } finally {
                    asked = true;
                }
                access.pause(settings.heartbeat().multipliedBy(2));
            }
        }
    }
}
