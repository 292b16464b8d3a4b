package dev.tailrace.sink.proxysql;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** One connection from ProxySQL, and what it has yet to be sent. Nothing here blocks. */
final class Client {
    private final SocketChannel channel;
    private final SelectionKey key;
    private final SendBuffer.Cursor updates;
    private @Nullable ByteBuffer stateLine;

    Client(SocketChannel channel, SelectionKey key, byte[] stateLine, SendBuffer.Cursor updates) {
        this.channel = channel;
        this.key = key;
        this.stateLine = ByteBuffer.wrap(stateLine);
        this.updates = updates;
    }

    /** The first line is not counted, so that a large set drops nobody. */
    long unsentBytes() {
        return updates.unsent();
    }

    /** Whether the socket was full at the last write. The selector says when it has room again. */
    boolean isBlocked() {
        return (key.interestOps() & SelectionKey.OP_WRITE) != 0;
    }

    /** Writes what the socket takes. */
    void flush() throws IOException {
        if (stateLine != null) {
            channel.write(stateLine);
            stateLine = stateLine.hasRemaining() ? stateLine : null;
        }
        if (stateLine == null) {
            updates.writeTo(channel);
        }
        boolean blocked = stateLine != null || updates.unsent() > 0;
        key.interestOps(SelectionKey.OP_READ | (blocked ? SelectionKey.OP_WRITE : 0));
    }

    SocketChannel channel() {
        return channel;
    }

    @Override
    public String toString() {
        return String.valueOf(channel.socket().getRemoteSocketAddress()).replace("/", "");
    }
}
