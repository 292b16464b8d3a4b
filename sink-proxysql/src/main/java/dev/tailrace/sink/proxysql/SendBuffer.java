package dev.tailrace.sink.proxysql;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import org.jspecify.annotations.Nullable;

/**
 * The update lines, kept once for all clients in a chain of chunks. Only cursors refer to the earlier chunks, so the
 * memory in use is what the slowest client has yet to take, however many clients there are.
 */
final class SendBuffer {
    private static final int CHUNK_SIZE = 16 * 1024;

    private static final class Chunk {
        final byte[] bytes = new byte[CHUNK_SIZE];
        int length;

        @Nullable
        Chunk next;
    }

    private Chunk last = new Chunk();
    private long appended;

    void append(byte[] bytes) {
        int done = 0;
        while (done < bytes.length) {
            if (last.length == CHUNK_SIZE) {
                Chunk next = new Chunk();
                last.next = next;
                last = next;
            }
            int count = Math.min(bytes.length - done, CHUNK_SIZE - last.length);
            System.arraycopy(bytes, done, last.bytes, last.length, count);
            last.length += count;
            done += count;
        }
        appended += bytes.length;
    }

    /** One client's place, which starts at the end. */
    final class Cursor {
        private Chunk chunk = last;
        private int offset = last.length;
        private long sent = appended;

        long unsent() {
            return appended - sent;
        }

        /** Writes as much as the channel takes. */
        void writeTo(WritableByteChannel channel) throws IOException {
            while (unsent() > 0) {
                if (offset == CHUNK_SIZE) {
                    chunk = requireNonNull(chunk.next);
                    offset = 0;
                }
                int count = channel.write(ByteBuffer.wrap(chunk.bytes, offset, chunk.length - offset));
                offset += count;
                sent += count;
                if (offset < chunk.length) {
                    return;
                }
            }
        }
    }
}
