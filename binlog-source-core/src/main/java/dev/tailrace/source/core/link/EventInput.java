package dev.tailrace.source.core.link;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.source.core.event.Event;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The events that a server sends after a dump command. One thread reads them. */
public final class EventInput {
    static final int BUFFER_SIZE = 256 * 1024;

    /** The status byte in front of each event, and the event's header. */
    private static final int HEAD_LENGTH = 1 + Event.HEADER_LENGTH;

    private final Wire wire;
    private final Packets packets;
    private final byte[] buffer;
    private boolean keepLargeBodies = true;

    EventInput(Wire wire) {
        this.wire = wire;
        packets = wire.packets();
        packets.growBuffer(BUFFER_SIZE);
        buffer = packets.buffer();
    }

    /**
     * From now on, an event too large for the buffer comes as its header alone, and so takes no memory. Such an event's
     * {@link Event#length} is less than its {@link Event#lengthInLog}.
     */
    public void passOverLargeBodies() {
        keepLargeBodies = false;
    }

    /**
     * The next event with its checksum still attached, valid until the next call; null once the server ends the dump.
     */
    public @Nullable Event next() {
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
            return new Event(buffer, start + 1, start + length);
        } catch (IOException e) {
            throw wire.failure(e);
        }
    }

    /** Whether {@link #next} has something to go on with, and so need not wait for the server to commit more. */
    public boolean ready() {
        try {
            return packets.holdsWholePacket() || wire.hasUnreadBytes();
        } catch (IOException e) {
            throw wire.failure(e);
        }
    }

    /** Shows the events that have arrived and are yet to be read. */
    public void peekAll(Consumer<Event> events) {
        packets.peekAll(payload -> {
            if (payload.remaining() >= HEAD_LENGTH && payload.uint8() == 0) {
                events.accept(new Event(buffer, payload.position(), payload.position() + payload.remaining()));
            }
        });
    }

    private void expectEnd(byte[] payload) throws IOException {
        if (!Replies.isEnd(wire.checked(payload))) {
            throw new ProtocolException("it sent something other than an event");
        }
    }

    /** The event gets an array of its own, sized from its header, so keeping it takes no copy. */
    private Event large(int firstLength) throws IOException {
        int header = packets.take(HEAD_LENGTH) + 1;
        long total = Event.lengthInLog(buffer, header);
        if (total < firstLength - 1 || total > Event.MAX_LENGTH) {
            throw wrongLength(total);
        }
        byte[] event = new byte[keepLargeBodies ? (int) total : Event.HEADER_LENGTH];
        System.arraycopy(buffer, header, event, 0, Event.HEADER_LENGTH);
        byte[] target = keepLargeBodies ? event : null;

        packets.readInto(target, Event.HEADER_LENGTH, firstLength - HEAD_LENGTH);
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
        return Event.owning(event);
    }

    private static DecodeException wrongLength(long declared) {
        return new DecodeException("The event is damaged: its header gives a length of " + declared
                + " bytes, but the server sent another.");
    }
}
