package dev.tailrace.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.client.BinlogDump;
import dev.tailrace.client.Refusals;
import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.format.event.EventType;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Sends a {@link FakeServer}'s binlog, with the events that a server makes up. In place of waiting, it sends a heartbeat. */
final class FakeDump implements BinlogDump {
    private static final int CANNOT_READ_BINLOG = 1236;
    private static final int MARIADB_ANNOTATION = 160;
    private static final short ARTIFICIAL = 0x20;
    private static final int SERVER_START_AT = RecordedEvent.BODY_AT + 52;
    private static final int MAX_HEARTBEATS = 1000;

    private final FakeServer server;
    private final ServerSettings client;
    private final boolean annotations;
    private final Deque<byte[]> madeUp = new ArrayDeque<>();

    /** The recording from the reader's place on. */
    private List<RecordedEvent> rest;

    private GtidPosition skipped;
    private int heartbeats;

    FakeDump(FakeServer server, ServerSettings client, boolean annotations) {
        this.server = server;
        this.client = client;
        this.annotations = annotations;
        skipped = server.recording.parseGtids("");
    }

    FakeDump from(FilePosition start) {
        List<RecordedEvent> file = server.events().stream()
                .filter(event -> event.start().file().equals(start.file()))
                .toList();
        if (file.stream()
                .noneMatch(event -> event.start().equals(start) || event.end().equals(start))) {
            throw Refusals.of(CANNOT_READ_BINLOG, "No event begins at " + start);
        }
        rest = server.recording.events().stream()
                .dropWhile(event -> event.isBefore(start))
                .toList();
        madeUp.add(rotation(start));
        if (start.offset() > FilePosition.FIRST_EVENT) {
            // Zeros say that the description is not at this place, and that the server has not just started.
            byte[] description = asLogged(file.get(0));
            madeUp.add(checksummed(RecordedEvent.fields(description)
                    .putInt(RecordedEvent.END_AT, 0)
                    .putInt(SERVER_START_AT, 0)));
        }
        return this;
    }

    /** Begins at the head of the newest file that nothing wanted lies before. */
    FakeDump after(GtidPosition gtids) {
        skipped = gtids;
        return from(server.events().stream()
                .map(RecordedEvent::start)
                .filter(start -> start.offset() == FilePosition.FIRST_EVENT)
                .filter(start -> gtids.containsAll(server.recording.gtidsBefore(start)))
                .reduce((older, newer) -> newer)
                .orElseThrow(() -> Refusals.of(CANNOT_READ_BINLOG, "The GTIDs after " + gtids + " are purged")));
    }

    @Override
    public ByteReader next() {
        if (!madeUp.isEmpty()) {
            return reader(madeUp.remove());
        }
        RecordedEvent event = waiting().findFirst().orElse(null);
        if (event == null) {
            return reader(heartbeat());
        }
        server.aboutToSend(event, client);
        heartbeats = 0;
        rest = rest.subList(rest.indexOf(event) + 1, rest.size());
        if (event.type() == EventType.ROTATE) {
            from(rest.get(0).start());
        }
        return reader(asLogged(event));
    }

    @Override
    public boolean ready() {
        return !madeUp.isEmpty() || waiting().findAny().isPresent();
    }

    @Override
    public void peekAll(Consumer<ByteReader> events) {
        waiting().forEach(event -> events.accept(reader(asLogged(event))));
    }

    @Override
    public void passOverLargeBodies() {
        // A server may still send them whole.
    }

    private Stream<RecordedEvent> waiting() {
        return rest.stream()
                .takeWhile(event -> event.isBefore(server.endOfLog()))
                .filter(event -> event.gtid() == null || !skipped.contains(event.gtid()))
                .filter(event -> annotations || event.type() != MARIADB_ANNOTATION);
    }

    /** After a reset, the files were begun later. */
    private byte[] asLogged(RecordedEvent event) {
        ByteBuffer copy = RecordedEvent.fields(event.bytes().clone());
        return event.type() == EventType.FORMAT_DESCRIPTION
                ? checksummed(copy.putInt(0, copy.getInt(0) + server.resets()))
                : copy.array();
    }

    private byte[] heartbeat() {
        if (++heartbeats > MAX_HEARTBEATS) {
            throw new AssertionError("The reader would wait for ever at " + server.endOfLog() + ".");
        }
        FilePosition end = server.endOfLog();
        return madeUp(EventType.HEARTBEAT, end.offset(), end.file().getBytes(UTF_8));
    }

    private static byte[] rotation(FilePosition to) {
        byte[] file = to.file().getBytes(UTF_8);
        ByteBuffer body = RecordedEvent.fields(new byte[Long.BYTES + file.length]);
        return madeUp(EventType.ROTATE, 0, body.putLong(to.offset()).put(file).array());
    }

    private static byte[] madeUp(int type, long end, byte[] body) {
        int length = RecordedEvent.BODY_AT + body.length + Integer.BYTES;
        return checksummed(RecordedEvent.fields(new byte[length])
                .putInt(0)
                .put((byte) type)
                .putInt(1)
                .putInt(length)
                .putInt((int) end)
                .putShort(ARTIFICIAL)
                .put(body));
    }

    private static byte[] checksummed(ByteBuffer event) {
        int covered = event.capacity() - Integer.BYTES;
        CRC32 crc = new CRC32();
        crc.update(event.array(), 0, covered);
        return event.putInt(covered, (int) crc.getValue()).array();
    }

    private static ByteReader reader(byte[] event) {
        return new ByteReader(event, 0, event.length);
    }
}
