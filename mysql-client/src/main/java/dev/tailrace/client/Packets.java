package dev.tailrace.client;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.bytes.LittleEndian;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The protocol's framing: each packet has a length and a sequence number, and a payload of 16 MB or more goes on in the
 * next. The connector's own channel neither joins such packets nor survives a sequence number that wraps.
 */
final class Packets {
    /** A packet of this length is continued by another, which may be empty. */
    static final int MAX_LENGTH = 0xFF_FFFF;

    private static final int HEADER_LENGTH = 4;

    /** The servers' own ceiling, that of {@code max_allowed_packet}, with room for an event's header. */
    static final int MAX_PAYLOAD = (1 << 30) + (1 << 16);

    private final InputStream in;
    private final OutputStream out;
    private byte[] buffer = new byte[16 * 1024];
    private int position;
    private int limit;
    private byte sequence;

    Packets(InputStream in, OutputStream out) {
        this.in = in;
        this.out = out;
    }

    /** Goes on with the same exchange over other streams. Bytes that arrived before TLS began are left behind. */
    Packets over(InputStream secureIn, OutputStream secureOut) {
        Packets secure = new Packets(secureIn, secureOut);
        secure.sequence = sequence;
        return secure;
    }

    /** Starts a new exchange. */
    void command(byte[] payload) throws IOException {
        sequence = 0;
        write(payload);
    }

    void write(byte[] payload) throws IOException {
        int sent = 0;
        int length;
        do {
            length = Math.min(payload.length - sent, MAX_LENGTH);
            out.write(ByteBuffer.allocate(HEADER_LENGTH + length)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(length | sequence++ << 24)
                    .put(payload, sent, length)
                    .array());
            sent += length;
        } while (length == MAX_LENGTH);
    }

    /** The next payload, whole and in an array of its own. */
    byte[] read() throws IOException {
        int length = readHeader();
        byte[] first = readBytes(length);
        if (length < MAX_LENGTH) {
            return first;
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.write(first);
        while (length == MAX_LENGTH) {
            length = readHeader();
            if (length > MAX_PAYLOAD - whole.size()) {
                throw new ProtocolException("it sent a payload of more than 1 GB");
            }
            whole.write(readBytes(length));
        }
        return whole.toByteArray();
    }

    /** Moves past a packet's header, and returns the length of what follows. */
    int readHeader() throws IOException {
        int header = LittleEndian.int32(buffer, take(HEADER_LENGTH));
        if ((byte) (header >>> 24) != sequence++ && !holdsError(header & MAX_LENGTH)) {
            throw new ProtocolException("its packets are out of order");
        }
        return header & MAX_LENGTH;
    }

    /** A server that is hanging up numbers its last error as it pleases. */
    private boolean holdsError(int length) throws IOException {
        return length > 0 && buffer[peek(1)] == ServerErrors.MARKER;
    }

    /** Buffers the next bytes, which must fit, and returns the index of the first in {@link #buffer()}. */
    int peek(int length) throws IOException {
        if (limit - position < length) {
            fill(length);
        }
        return position;
    }

    /** As {@link #peek}, and moves past them. */
    int take(int length) throws IOException {
        int start = peek(length);
        position = start + length;
        return start;
    }

    private void fill(int length) throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        while (limit < length) {
            limit += receive(buffer, limit, buffer.length - limit);
        }
    }

    private int receive(byte[] target, int offset, int length) throws IOException {
        int count = in.read(target, offset, length);
        if (count < 0) {
            throw new EOFException("the server hung up");
        }
        return count;
    }

    byte[] readBytes(int length) throws IOException {
        byte[] bytes = new byte[length];
        readInto(bytes, 0, length);
        return bytes;
    }

    /** Moves past any number of bytes, copying them if there is a target. */
    void readInto(byte @Nullable [] target, int offset, int length) throws IOException {
        int done = 0;
        while (done < length) {
            if (target != null && position == limit && length - done >= buffer.length / 2) {
                done += receive(target, offset + done, length - done);
                continue;
            }
            int start = peek(1);
            int count = Math.min(length - done, limit - start);
            if (target != null) {
                System.arraycopy(buffer, start, target, offset + done, count);
            }
            position += count;
            done += count;
        }
    }

    boolean holdsWholePacket() {
        int held = limit - position - HEADER_LENGTH;
        return held >= 0 && held >= (LittleEndian.int32(buffer, position) & MAX_LENGTH);
    }

    /** Shows the payload of each whole packet that has arrived, without moving past it. */
    void peekAll(Consumer<ByteReader> payloads) {
        int start = position + HEADER_LENGTH;
        while (start <= limit) {
            int end = start + (LittleEndian.int32(buffer, start - HEADER_LENGTH) & MAX_LENGTH);
            if (end > limit) {
                return;
            }
            payloads.accept(new ByteReader(buffer, start, end));
            start = end + HEADER_LENGTH;
        }
    }

    byte[] buffer() {
        return buffer;
    }

    void growBuffer(int capacity) {
        buffer = Arrays.copyOf(buffer, capacity);
    }
}
