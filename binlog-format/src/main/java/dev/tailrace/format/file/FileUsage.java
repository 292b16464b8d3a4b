package dev.tailrace.format.file;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.StoredBinlog;
import dev.tailrace.domain.usage.GroupUsage;
import dev.tailrace.domain.usage.UsageReader;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.transaction.GroupMeter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures binlog files. */
public final class FileUsage implements UsageReader {
    private final GroupMeter meter;
    private final Deque<StoredBinlog> logs;
    private final byte[] chunk = new byte[256 << 10];
    private @Nullable Reading reading;
    private long total;

    public FileUsage(List<? extends StoredBinlog> logs, Selection selection) {
        this.logs = new ArrayDeque<>(logs);
        meter = new GroupMeter(selection);
    }

    @Override
    public @Nullable GroupUsage next() {
        GroupUsage usage = meter.poll();
        while (usage == null && !logs.isEmpty()) {
            try {
                if (reading == null) {
                    reading = new Reading(logs.element());
                }
                if (!reading.advance()) {
                    close();
                    logs.remove();
                }
            } catch (IOException e) {
                throw new TailraceException(
                        "Cannot read " + logs.element().name() + ": "
                                + (e instanceof EOFException ? "its gzip data ends early" : e.getMessage()) + ".",
                        e);
            }
            usage = meter.poll();
        }
        return usage;
    }

    @Override
    public List<Note> notes() {
        return meter.notes();
    }

    @Override
    public void close() {
        try (InputStream ended = reading == null ? null : reading.in) {
            reading = null;
        } catch (IOException e) {
            throw new TailraceException("Cannot close a binlog file: " + e.getMessage() + ".", e);
        }
    }

    private final class Reading {
        private final String name;
        private final InputStream in;
        private final VerifiedFile file;
        private boolean failed;

        Reading(StoredBinlog log) throws IOException {
            name = log.name();
            in = log.open();
            file = new VerifiedFile(name);
        }

        /** False at the end. After a fault, the bytes are only counted. */
        boolean advance() throws IOException {
            if (!failed && takeEvent()) {
                return true;
            }
            int length = in.read(chunk);
            if (length < 0) {
                end();
                return false;
            }
            total += length;
            file.framer.feed(chunk, 0, length);
            return true;
        }

        private boolean takeEvent() {
            try {
                Event event = file.next();
                if (event != null) {
                    meter.accept(event, file.writer(), name, file.framer.offset());
                }
                return event != null;
            } catch (DecodeException e) {
                failed = true;
                meter.abandonFile(String.valueOf(e.getMessage()));
                return false;
            }
        }

        private void end() {
            String end = failed ? null : file.unfinishedEnd(meter.isInsideGroup());
            if (end == null && meter.isInsideGroup() && logs.size() > 1) {
                return; // A relay log's transaction goes on in the next file.
            }
            if (end != null && file.isStillWritten()) {
                meter.note(name + " ends " + end + ", since its server has not finished it.", false);
            } else if (end != null) {
                meter.note(String.valueOf(file.cutShort(end).getMessage()), true);
            }
            meter.endGroup();
            meter.settle(total, new FilePosition(name, file.framer.offset()));
        }
    }
}
