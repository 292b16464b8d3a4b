package dev.tailrace.it.net;

import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Relays links to a loopback port, and breaks them on cue. Any thread may call it. */
public final class TcpProxy implements AutoCloseable {
    private static final long NEVER = Long.MAX_VALUE;

    private final ServerSocket listener =
            Unchecked.get(() -> new ServerSocket(0, 50, InetAddress.getLoopbackAddress()));
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger accepted = new AtomicInteger();
    private final AtomicLong bytesUntilCut = new AtomicLong(NEVER);
    private final AtomicLong bytesToServerUntilCut = new AtomicLong(NEVER);
    private volatile int target;
    private volatile CompletableFuture<Boolean> thawed = CompletableFuture.completedFuture(true);

    public TcpProxy(int targetPort) {
        target = targetPort;
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                accepted.incrementAndGet();
                inBackground(() -> link(client));
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** How many links have been opened so far. */
    public int accepted() {
        return accepted.get();
    }

    /** Sends later links to another port, as a load balancer does after a failover. */
    public void pointAt(int targetPort) {
        target = targetPort;
    }

    /** Closes every open link. New ones are still accepted. */
    public void cut() {
        sockets.forEach(socket -> Unchecked.run(socket::close));
    }

    /** Closes, once, the link on which the server sends the byte that follows this many more. */
    public void cutAfter(long bytesFromServer) {
        bytesUntilCut.set(bytesFromServer);
    }

    /** The same for the bytes that clients send. */
    public void cutAfterSending(long bytesToServer) {
        bytesToServerUntilCut.set(bytesToServer);
    }

    /** Whether the cut that {@link #cutAfter} asked for is still to come. */
    public boolean isCutPending() {
        return bytesUntilCut.get() < NEVER / 2;
    }

    /** Holds back all bytes and all closes, on open links and new ones, until {@link #thaw}. */
    public synchronized void freeze() {
        if (thawed.isDone()) {
            thawed = new CompletableFuture<>();
        }
    }

    public synchronized void thaw() {
        thawed.complete(true);
    }

    @Override
    public void close() {
        Unchecked.run(listener::close);
        cut();
        thaw();
    }

    private void link(Socket client) throws IOException {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
            List<Socket> ends = List.of(client, server);
            sockets.addAll(ends);
            try {
                inBackground(() -> relay(client, server, bytesToServerUntilCut));
                relay(server, client, bytesUntilCut);
            } finally {
                ends.forEach(sockets::remove);
            }
        }
    }

    private void relay(Socket from, Socket to, AtomicLong allowance) throws IOException {
        byte[] buffer = new byte[64 * 1024];
        try {
            to.setTcpNoDelay(true);
            for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                thawed.join();
                long size = count;
                long allowed = allowance.getAndUpdate(left -> left < size ? NEVER : left - size);
                to.getOutputStream().write(buffer, 0, (int) Math.min(count, allowed));
                if (allowed < count) {
                    return;
                }
            }
        } finally {
            thawed.join();
            to.close();
        }
    }

    interface SocketWork {
        void run() throws IOException;
    }

    static void inBackground(SocketWork work) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException ignored) {
                        // A closed socket is how each of these threads ends.
                    }
                },
                "tcp-proxy");
        thread.setDaemon(true);
        thread.start();
    }
}
