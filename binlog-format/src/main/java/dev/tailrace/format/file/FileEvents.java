package dev.tailrace.format.file;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.group.GroupSplitter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cuts the bytes of files into events, verifies them, and splits them into groups for a listener. */
public final class FileEvents {
    private final GroupListener listener;

    private String name = "";
    private @Nullable VerifiedFile file;
    private @Nullable Dialect writer;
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
        return requireNonNull(writer);
    }

    public boolean betweenGroups() {
        return splitter == null || splitter.betweenGroups();
    }

    public void startFile(String fileName) {
        name = fileName;
        file = new VerifiedFile(fileName);
    }

    /** The array is in use until {@link #passNext} has returned null. */
    public void feed(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        file().framer.feed(bytes, offset, length);
    }

    /** Hands one event to the splitter. It is valid until the next call, and null if that takes more bytes. */
    public @Nullable Event passNext() {
        Event event = file == null ? null : file.next();
        if (event == null) {
            return null;
        }
        writer = file().writer();
        // A relay log goes on in the flavour of its source, and its transactions may span files.
        if (splitter == null || !requireNonNull(flavour).speaks(writer.version())) {
            flavour = LogFlavour.of(writer.version());
            splitter = new GroupSplitter(flavour.events(), listener);
        }
        long offset = file().framer.offset();
        eventEnd = offset + event.lengthInLog();
        splitter.accept(event, name, offset);
        return event;
    }

    /** @throws DecodeException if the file is cut short, unless the server is still writing it */
    public void endFile() {
        String end = file().unfinishedEnd(splitter != null && splitter.hasUnfinishedChanges());
        if (end != null && !file().isStillWritten()) {
            throw file().cutShort(end);
        }
        file = null;
    }

    private VerifiedFile file() {
        if (file == null) {
            throw new IllegalStateException("Call startFile first.");
        }
        return file;
    }
}
