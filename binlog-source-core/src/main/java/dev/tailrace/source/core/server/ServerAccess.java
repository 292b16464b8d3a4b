package dev.tailrace.source.core.server;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.source.core.group.GroupListener;
import dev.tailrace.source.core.link.Connection;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Opens the connections of one stream, so that closing it, from any thread, unblocks them all. */
public final class ServerAccess implements AutoCloseable {
    private final ServerSettings settings;
    private final Set<Connection> open = new HashSet<>();
    private boolean closed;
    private @Nullable String followed;

    public ServerAccess(ServerSettings settings) {
        this.settings = settings;
    }

    /** Connects to whichever server answers, which becomes the one that the stream follows. */
    public Server connect() {
        Server server = connect(settings);
        followed = server.identity();
        return server;
    }

    /**
     * One more connection to the server being followed. It has a server id of its own, because a server drops a
     * reader when another arrives with the same id.
     */
    public Server connectBeside() {
        Server server =
                connect(settings.withServerId(ThreadLocalRandom.current().nextLong(1L << 31, 1L << 32)));
        if (followed != null && !followed.equals(server.identity())) {
            server.close();
            throw new TransientException("Another server now answers at " + settings.address() + ".");
        }
        return server;
    }

    /** Reads the groups between two boundaries of the followed server's log, on a connection of its own. */
    public void scan(FilePosition from, FilePosition to, GroupListener listener) {
        scan(from, to, listener, () -> false);
    }

    /** The same, ending early after the event that makes {@code done} true. */
    public void scan(FilePosition from, FilePosition to, GroupListener listener, BooleanSupplier done) {
        if (from.compareTo(to) >= 0) {
            return;
        }
        try (Server server = connectBeside()) {
            server.logFrom(from, false).scan(to, listener, done);
        }
    }

    private Server connect(ServerSettings chosen) {
        Connection connection = new Connection(chosen);
        track(connection);
        try {
            connection.open();
            return new Server(connection, chosen, () -> release(connection));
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
        open.forEach(Connection::close);
    }
}
