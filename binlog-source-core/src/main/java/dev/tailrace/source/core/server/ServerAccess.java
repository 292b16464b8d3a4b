package dev.tailrace.source.core.server;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.client.SocketConnection;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.flavour.OwnEvents;
import dev.tailrace.format.group.GroupListener;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens the connections of one stream, so that closing it, from any thread, unblocks them all. */
public final class ServerAccess implements AutoCloseable {
    private record Followed(ServerSettings settings, String identity, boolean writesLog) {}

    private final Function<ServerSettings, Connection> connections;
    private final Executor threads;
    private final Set<Connection> open = new HashSet<>();
    private boolean closed;
    private volatile @Nullable Followed followed;
    private @Nullable Server second;

    /** @param threads runs the work that is done on other connections while the stream is read */
    public ServerAccess(Function<ServerSettings, Connection> connections, Executor threads) {
        this.threads = threads;
        this.connections = connections;
    }

    /** Over TCP. */
    public ServerAccess() {
        this(SocketConnection::new, task -> Background.THREADS.execute(task));
    }

    /** Loaded only by a stream that copies tables. Idle threads end by themselves. */
    private static final class Background {
        static final Executor THREADS = Executors.newCachedThreadPool(Daemons.named("tailrace-snapshot"));
    }

    public Executor threads() {
        return threads;
    }

    /** Connects to whichever server answers, which becomes the one that the stream follows. */
    public Server connect(ServerSettings settings) {
        closeSecond();
        Server server = logIn(settings);
        followed = new Followed(settings, server.identity(), server.writesLog());
        return server;
    }

    /**
     * One more connection to the server being followed. It has a server id of its own, because a server drops a
     * reader when another arrives with the same id.
     */
    public Server openAnotherConnection() {
        Followed wanted = requireNonNull(followed);
        Server server = logIn(wanted.settings().withServerId(ServerSettings.randomServerId()));
        if (!wanted.identity().equals(server.identity()) || wanted.writesLog() != server.writesLog()) {
            server.close();
            throw new TransientException("Another server now answers at " + server.address() + ".");
        }
        return server;
    }

    /** The connection on which the reading thread puts its short questions to the followed server. Do not close it. */
    public Server second() {
        if (second == null) {
            second = openAnotherConnection();
        }
        return second;
    }

    public void closeSecond() {
        if (second != null) {
            second.close();
            second = null;
        }
    }

    /** When the followed server began one of its files. */
    public Instant creationOf(String file) {
        try (Server server = openAnotherConnection()) {
            ServerLog log = server.logFrom(new FilePosition(file, FilePosition.FIRST_EVENT), false);
            log.awaitFile();
            return log.fileCreated();
        }
    }

    /** The last GTID of each origin before one of the followed server's files. */
    public List<Gtid> gtidsBefore(String file) {
        try (Server server = openAnotherConnection()) {
            ServerLog log = server.logFrom(new FilePosition(file, FilePosition.FIRST_EVENT), false);
            OwnEvents events = server.flavour().events();
            while (true) {
                Event event = log.next();
                OwnEvents.Kind kind = events.kindOf(event);
                if (kind == OwnEvents.Kind.EARLIER_GTIDS) {
                    return events.lastOfEachOrigin(event);
                }
                if (kind == OwnEvents.Kind.OPENING
                        || event.type() == EventType.QUERY
                        || event.type() == EventType.HEARTBEAT) {
                    return List.of();
                }
            }
        }
    }

    /** Reads the groups before a position, a whole file at a time and the newest first, until {@code done}. */
    public void scanBackwards(FilePosition before, GroupListener listener, BooleanSupplier done) {
        List<FilePosition> fileEnds;
        try (Server server = openAnotherConnection()) {
            fileEnds = server.logFiles();
        }
        for (int i = fileEnds.size() - 1; i >= 0 && !done.getAsBoolean(); i--) {
            FilePosition start = new FilePosition(fileEnds.get(i).file(), FilePosition.FIRST_EVENT);
            if (start.compareTo(before) < 0) {
                try (Server server = openAnotherConnection()) {
                    server.logFrom(start, false)
                            .scan(Collections.min(List.of(fileEnds.get(i), before)), listener, () -> false);
                }
            }
        }
    }

    /** Waits, but no longer than until the stream is closed. */
    @SuppressWarnings("WaitNotInLoop") // Returning early does no harm.
    public synchronized void pause(Duration time) {
        try {
            if (!closed) {
                wait(time.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            close();
        }
    }

    private Server logIn(ServerSettings chosen) {
        Connection connection = connections.apply(chosen);
        track(connection);
        try {
            connection.open();
            return new Server(connection, chosen, this::openAnotherConnection, () -> release(connection));
        } catch (RuntimeException e) {
            release(connection);
            throw e;
        }
    }

    private synchronized void track(Connection connection) {
        if (closed) {
            throw new TransientException("The stream is closed.");
        }
        open.add(connection);
    }

    private synchronized void release(Connection connection) {
        open.remove(connection);
        connection.close();
    }

    public synchronized boolean isClosed() {
        return closed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        open.forEach(Connection::close);
    }
}
