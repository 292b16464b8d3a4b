package dev.tailrace.benchmarks.feed;

import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Unchecked;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Arrays;

/** Many clients on one thread. They only count lines, so that the machine's time goes to the feed and the server. */
final class Crowd implements AutoCloseable {
    private final Selector selector = Unchecked.get(Selector::open);
    private final ByteBuffer buffer = ByteBuffer.allocate(64 * 1024);
    private final long[] lines;

    /** Returns once each client has its first line. */
    Crowd(int port, int size) {
        lines = new long[size];
        for (int client = 0; client < size; client++) {
            Integer index = client;
            Unchecked.run(() -> SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                    .configureBlocking(false)
                    .register(selector, SelectionKey.OP_READ, index));
        }
        awaitUpdates(0);
    }

    /** Reads until every client has had this many updates, and returns the time at which the last one had. */
    long awaitUpdates(long count) {
        while (Arrays.stream(lines).anyMatch(received -> received <= count)) {
            if (Unchecked.get(() -> selector.select(this::read, Await.LIMIT.toMillis())) == 0) {
                throw new IllegalStateException("The feed fell silent.");
            }
        }
        return System.nanoTime();
    }

    private void read(SelectionKey key) {
        int count = Unchecked.get(() -> ((SocketChannel) key.channel()).read(buffer.clear()));
        if (count < 0) {
            throw new IllegalStateException("The feed dropped a client.");
        }
        int client = (Integer) key.attachment();
        for (int i = 0; i < count; i++) {
            lines[client] += buffer.get(i) == '\n' ? 1 : 0;
        }
    }

    @Override
    public void close() {
        selector.keys().forEach(key -> Unchecked.run(key.channel()::close));
        Unchecked.run(selector::close);
    }
}
