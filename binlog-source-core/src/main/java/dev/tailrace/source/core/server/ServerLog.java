package dev.tailrace.source.core.server;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import dev.tailrace.client.BinlogDump;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.flavour.OwnEvents;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.verification.EventVerifier;
import dev.tailrace.format.verification.FormatDescription;
import java.time.Instant;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The endless log that a server sends, each event verified and given its place in the server's files. */
public final class ServerLog {
    private BinlogDump input;
    private EventVerifier verifier;
    private BiFunction<FilePosition, ServerErrorException, ServerLog> afterTornFile;
    private final OwnEvents ownEvents;
    private final String address;
    private final StreamOffset place = new StreamOffset();
    private @Nullable Instant fileCreated;
    private boolean passingOver;

    /** @param afterTornFile takes the end of the last whole group and the server's error, and opens the rest of the log */
    ServerLog(
            BinlogDump input,
            Dialect dialect,
            OwnEvents ownEvents,
            String address,
            BiFunction<FilePosition, ServerErrorException, ServerLog> afterTornFile) {
        this.afterTornFile = afterTornFile;
        this.input = input;
        this.verifier = new EventVerifier(FormatDescription.beforeFirstFile(dialect));
        this.ownEvents = ownEvents;
        this.address = address;
    }

    /** From now on, a large event comes as its header alone, unverified, and so takes no memory. */
    public void passOverLargeBodies() {
        passingOver = true;
        input.passOverLargeBodies();
    }

    /** Waits for the next event, heartbeats included. It is valid until the next call. */
    public Event next() {
        ByteReader bytes = input.next();
        if (bytes == null) {
            throw new TransientException("The server at " + address + " stopped sending its log.");
        }
        try {
            Event raw = eventIn(bytes);
            Event event = passingOver && raw.length() < raw.lengthInLog() ? raw : verifier.verify(raw);
            place.advance(event);
            if (event.type() == EventType.FORMAT_DESCRIPTION) {
                fileCreated = Instant.ofEpochSecond(event.timestamp());
            }
            return event;
        } catch (DecodeException e) {
            throw e.at(position());
        }
    }

    /** Waits for the next event and hands it to the splitter. */
    public Event passNextTo(GroupSplitter splitter) {
        Event event = nextFor(splitter);
        if (event.type() == EventType.FORMAT_DESCRIPTION) {
            splitter.dropUnfinishedGroup();
        }
        splitter.accept(event, place.file(), Math.max(0, place.offset() - event.lengthInLog()));
        return event;
    }

    private Event nextFor(GroupSplitter splitter) {
        try {
            return next();
        } catch (ServerErrorException e) {
            if (e.code() != ErrorCode.ER_MASTER_FATAL_ERROR_READING_BINLOG
                    || place.file().isEmpty()) {
                throw e;
            }
            ServerLog rest = afterTornFile.apply(splitter.betweenGroups() ? position() : splitter.startOfGroup(), e);
            input = rest.input;
            verifier = rest.verifier;
            afterTornFile = rest.afterTornFile;
            return next();
        }
    }

    /** Reads groups up to a position that the log has, or until {@code done} is true. */
    public void scan(FilePosition to, GroupListener listener, BooleanSupplier done) {
        GroupSplitter splitter = new GroupSplitter(ownEvents, listener);
        while (!hasReached(to) && !done.getAsBoolean()) {
            passNextTo(splitter);
        }
    }

    /** Whether {@link #next} can go on without waiting for the server. */
    public boolean ready() {
        return input.ready();
    }

    /** Shows the events that have arrived and are yet to be read. They are not verified, so they can only be hints. */
    public void peekAll(Consumer<Event> events) {
        input.peekAll(bytes -> events.accept(eventIn(bytes)));
    }

    private static Event eventIn(ByteReader bytes) {
        int start = bytes.position();
        return start == 0 ? Event.owning(bytes.array()) : new Event(bytes.array(), start, start + bytes.remaining());
    }

    /** Just after the last event. */
    public FilePosition position() {
        return new FilePosition(place.file(), place.offset());
    }

    public boolean hasReached(FilePosition target) {
        return position().compareTo(target) >= 0;
    }

    /** The server that wrote the current file, which may be older than the one that sends it. */
    public Dialect writer() {
        return verifier.dialect();
    }

    /** Reads until the server has named and described its first file. */
    public void awaitFile() {
        while (fileCreated == null) {
            next();
        }
    }

    /** When the server began the current file. */
    public Instant fileCreated() {
        return requireNonNull(fileCreated);
    }
}
