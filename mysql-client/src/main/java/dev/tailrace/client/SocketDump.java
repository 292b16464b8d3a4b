package dev.tailrace.client;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.error.DecodeException;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A dump whose events are views over one buffer, except those too large for it. */
final class SocketDump implements BinlogDump {
    static final int HEADER_LENGTH = 19;

    static final int BUFFER_SIZE = 256 * 1024;

    /** The status byte in front of each event, and the event's header. */
    private static final int HEAD_LENGTH = 1 + HEADER_LENGTH;

    private static final int LENGTH_OFFSET = 9;

    private final Wire wire;
    private final Packets packets;
    private final byte[] buffer;
    private boolean keepLargeBodies = true;

    SocketDump(Wire wire) {
        this.wire = wire;
        packets = wire.packets();
        packets.growBuffer(BUFFER_SIZE);
        buffer = packets.buffer();
    }

    @Override
    public void passOverLargeBodies() {
        keepLargeBodies = false;
    }

    @Override
    public @Nullable ByteReader next() {
        try {
            int length = packets.readHeader();
            if (length < HEAD_LENGTH || buffer[packets.peek(1)] != 0) {
                expectEnd(packets.readBytes(length));
                return null;
            }
            if (length > BUFFER_SIZE) {
                return large(length);
            }
            int start = packets.take(length);
            return new ByteReader(buffer, start + 1, start + length);
        } catch (IOException e) {
            throw wire.failure(e);
        }
    }

    @Override
    public boolean ready() {
        try {
            return packets.holdsWholePacket() || wire.hasUnreadBytes();
        } catch (IOException e) {
            throw wire.failure(e);
        }
    }

    @Override
    public void peekAll(Consumer<ByteReader> events) {
        packets.peekAll(payload -> {
            if (payload.remaining() >= HEAD_LENGTH && payload.uint8() == 0) {
                events.accept(payload);
            }
        });
    }

    private void expectEnd(byte[] payload) throws IOException {
        if (!Replies.isEnd(wire.checked(payload))) {
            throw new ProtocolException("it sent something other than an event");
        }
    }

    /** The event gets an array of its own, sized from its header, so keeping it takes no copy. */
    private ByteReader large(int firstLength) throws IOException {
        int header = packets.take(HEAD_LENGTH) + 1;
        long total = LittleEndian.uint32(buffer, header + LENGTH_OFFSET);
        if (total < firstLength - 1 || total > Packets.MAX_PAYLOAD) {
            throw wrongLength(total);
        }
        byte[] event = new byte[keepLargeBodies ? (int) total : HEADER_LENGTH];
        System.arraycopy(buffer, header, event, 0, HEADER_LENGTH);
        byte[] target = keepLargeBodies ? event : null;

        packets.readInto(target, HEADER_LENGTH, firstLength - HEAD_LENGTH);
        int received = firstLength - 1;
        int length = firstLength;
        while (length == Packets.MAX_LENGTH) {
            length = packets.readHeader();
            if (length > total - received) {
                throw wrongLength(total);
            }
            packets.readInto(target, received, length);
            received += length;
        }
        if (received != total) {
            throw wrongLength(total);
        }
        return new ByteReader(event, 0, event.length);
    }

    private static DecodeException wrongLength(long declared) {
        return new DecodeException("The event is damaged: its header gives a length of " + declared
                + " bytes, but the server sent another.");
    }
}
