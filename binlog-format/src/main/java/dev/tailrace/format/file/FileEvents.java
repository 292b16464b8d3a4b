package dev.tailrace.format.file;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.verification.EventVerifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cuts the bytes of files into events, verifies them, and splits them into groups for a listener. */
public final class FileEvents {
    private final GroupListener listener;

    private String name = "";
    private @Nullable EventFramer framer;
    private @Nullable EventVerifier verifier;
    private boolean stillWritten;
    private long eventEnd;

    private @Nullable GroupSplitter splitter;
    private @Nullable LogFlavour flavour;

    public FileEvents(GroupListener listener) {
        this.listener = listener;
    }

    /** Just after the last event. */
    public FilePosition position() {
        return new FilePosition(name, eventEnd);
    }

    /** The server that wrote the last event. */
    public Dialect writer() {
        return requireNonNull(verifier).dialect();
    }

    public boolean betweenGroups() {
        return splitter == null || splitter.betweenGroups();
    }

    public void startFile(String fileName) {
        name = fileName;
        framer = new EventFramer(fileName);
        verifier = null;
        stillWritten = false;
    }

    /** The array is in use until {@link #passNext} has returned null. */
    public void feed(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        framer().feed(bytes, offset, length);
    }

    /** Hands one event to the splitter. It is valid until the next call, and null if that takes more bytes. */
    public @Nullable Event passNext() {
        Event raw = framer == null ? null : framer.next();
        return raw == null ? null : accept(raw);
    }

    private Event accept(Event raw) {
        Event event;
        try {
            if (verifier == null) {
                verifier = EventVerifier.atFileStart(raw);
                stillWritten = raw.has(EventFlag.FILE_IN_USE);
            }
            event = verifier.verify(raw);
        } catch (DecodeException e) {
            throw framer().here(e);
        }
        // A relay log goes on in the flavour of its source, and its transactions may span files.
        ServerVersion writer = verifier.dialect().version();
        if (splitter == null || !requireNonNull(flavour).speaks(writer)) {
            flavour = LogFlavour.of(writer);
            splitter = new GroupSplitter(flavour.events(), listener);
        }
        long offset = framer().offset();
        eventEnd = offset + raw.length();
        splitter.accept(event, name, offset);
        return event;
    }

    /** @throws DecodeException if the file is cut short, unless the server is still writing it */
    public void endFile() {
        EventFramer ended = framer();
        boolean insideTransaction = splitter != null && splitter.hasUnfinishedChanges() && !ended.isRelayLog();
        if (!stillWritten && (verifier == null || ended.isInsideEvent() || insideTransaction)) {
            String where = verifier == null
                    ? "before its first event"
                    : ended.isInsideEvent() ? "inside an event" : "inside a transaction";
            throw ended.here(new DecodeException(
                    "The file is cut short: it ends " + where + ". Copy it from the server again."));
        }
        framer = null;
    }

    private EventFramer framer() {
        if (framer == null) {
            throw new IllegalStateException("Call startFile first.");
        }
        return framer;
    }
}
