package dev.tailrace.sink.proxysql;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.thread.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The open port and its clients, for as long as one set of GTIDs only grows.
 *
 * <p>The source's thread writes updates itself, which saves a hand-over on the path that a causal read waits for. A
 * second thread accepts clients, serves those whose socket was full, and keeps the interval. Both hold this object's
 * lock, and neither blocks on a socket.
 */
final class FeedServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FeedServer.class);

    static final int MAX_CLIENTS = 4096;

    /** Left to itself, the kernel would hide megabytes of a stalled client's backlog. */
    private static final int SEND_BUFFER_SIZE = 64 * 1024;

    private final FeedSettings settings;
    private final Selector selector;
    private final ServerSocketChannel listener;
    private final List<Client> clients = new ArrayList<>();
    private final Updates updates;
    private final SendBuffer sendBuffer = new SendBuffer();
    private volatile int clientCount;
    private GtidPosition readable;
    private byte @Nullable [] stateLine;

    private FeedServer(FeedSettings settings, GtidPosition readable) throws IOException {
        this.settings = settings;
        this.readable = readable;
        updates = new Updates(settings.ranges());
        listener = settings.listen().listen(MAX_CLIENTS);
        selector = Selector.open();
        listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    }

    static FeedServer start(FeedSettings settings, GtidPosition readable) {
        try {
            FeedServer server = new FeedServer(settings, readable);
            Daemons.start("tailrace-" + settings.sink() + "-clients", server::serve);
            return server;
        } catch (IOException e) {
            throw settings.listen().cannotListen(e);
        }
    }

    /** Takes no lock, so that monitoring never delays an update. */
    int clientCount() {
        return clientCount;
    }

    synchronized void publish(List<Gtid> gtids) {
        if (!selector.isOpen()) {
            throw new TransientException("The feed on " + settings.listen() + " has stopped serving.");
        }
        for (Gtid gtid : gtids) {
            // MariaDB may log a lower number after a higher one, which must not shrink what new clients are told.
            if (!readable.contains(gtid)) {
                readable = readable.with(gtid);
            }
            updates.add(gtid);
        }
        stateLine = null;
        if (settings.interval().isZero()) {
            sendUpdates();
        }
    }

    private synchronized void sendUpdates() {
        byte[] lines = updates.drain();
        if (lines.length == 0) {
            return;
        }
        sendBuffer.append(lines);
        for (int i = clients.size() - 1; i >= 0; i--) {
            Client client = clients.get(i);
            // The new lines are not held against a client, so that a burst drops nobody who keeps up.
            if (client.unsentBytes() - lines.length > settings.maxUnsentBytes()) {
                LOG.warn(
                        "event=client_dropped sink={} client={} unsent_bytes={}",
                        settings.sink(),
                        client,
                        client.unsentBytes());
                drop(client);
            } else if (!client.isBlocked()) {
                flush(client);
            }
        }
    }

    private void serve() {
        long interval = settings.interval().toNanos();
        long tick = System.nanoTime() + interval;
        try {
            while (selector.isOpen()) {
                selector.select(interval == 0 ? 0 : Math.max(1, (tick - System.nanoTime()) / 1_000_000));
                handleReadyKeys();
                if (interval != 0 && System.nanoTime() - tick >= 0) {
                    tick = System.nanoTime() + interval;
                    sendUpdates();
                }
            }
        } catch (ClosedSelectorException closed) {
            LOG.debug("event=feed_closed sink={}", settings.sink());
        } catch (IOException e) {
            LOG.error("event=feed_failed sink={} error=\"{}\"", settings.sink(), e.getMessage());
        } finally {
            close();
        }
    }

    private synchronized void handleReadyKeys() {
        Set<SelectionKey> ready = selector.selectedKeys();
        for (SelectionKey key : ready) {
            if (!key.isValid()) {
                continue;
            }
            if (!(key.attachment() instanceof Client client)) {
                accept();
            } else if (key.isReadable()) {
                // ProxySQL never speaks, so this is a hang-up or a stranger.
                drop(client);
            } else {
                flush(client);
            }
        }
        ready.clear();
    }

    private void accept() {
        SocketChannel channel = null;
        try {
            channel = listener.accept();
            if (channel != null && settings.listen().admits(channel.socket().getInetAddress())) {
                welcome(channel);
                return;
            }
        } catch (IOException e) {
            LOG.warn("event=client_not_accepted sink={} error=\"{}\"", settings.sink(), e.getMessage());
            // Most likely out of descriptors. The others wait in the kernel's queue until a client leaves.
            acceptMore(clients.isEmpty());
        }
        closeQuietly(channel);
    }

    private void welcome(SocketChannel channel) throws IOException {
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true)
                .setOption(StandardSocketOptions.SO_KEEPALIVE, true)
                .setOption(StandardSocketOptions.SO_SNDBUF, SEND_BUFFER_SIZE)
                .configureBlocking(false);
        if (stateLine == null) {
            stateLine = StateLine.of(readable).orElseThrow();
        }
        SelectionKey key = channel.register(selector, SelectionKey.OP_READ);
        Client client = new Client(channel, key, stateLine, sendBuffer.new Cursor());
        key.attach(client);
        clients.add(client);
        clientCount = clients.size();
        updates.forgetCurrentId();
        if (clients.size() == MAX_CLIENTS) {
            LOG.warn("event=client_limit_reached sink={} clients={}", settings.sink(), MAX_CLIENTS);
            acceptMore(false);
        }
        flush(client);
    }

    private void flush(Client client) {
        try {
            client.flush();
            if (client.isBlocked()) {
                selector.wakeup();
            }
        } catch (IOException hungUp) {
            drop(client);
        }
    }

    private void drop(Client client) {
        clients.remove(client);
        clientCount = clients.size();
        closeQuietly(client.channel());
        acceptMore(true);
        // The descriptor is released only once the selector lets go of it.
        selector.wakeup();
    }

    private void acceptMore(boolean accept) {
        listener.keyFor(selector).interestOps(accept ? SelectionKey.OP_ACCEPT : 0);
    }

    /** Hangs up on every client, and frees the port before it returns. */
    @Override
    public synchronized void close() {
        closeQuietly(selector);
        closeQuietly(listener);
        clients.forEach(client -> closeQuietly(client.channel()));
        clients.clear();
        clientCount = 0;
    }

    private void closeQuietly(@Nullable Closeable closeable) {
        try {
            if (closeable != null) {
                closeable.close();
            }
        } catch (IOException e) {
            LOG.debug("event=close_failed sink={} error=\"{}\"", settings.sink(), e.getMessage());
        }
    }
}
