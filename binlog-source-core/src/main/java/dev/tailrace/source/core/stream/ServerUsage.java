package dev.tailrace.source.core.stream;

import com.github.shyiko.mysql.binlog.network.ErrorCode;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.usage.GroupUsage;
import dev.tailrace.domain.usage.UsageReader;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.transaction.GroupMeter;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures a server's log up to where it ended at first. Each file has its own dump, so a torn one hides no other. */
public final class ServerUsage implements UsageReader {
    private final ServerAccess access;
    private final GroupMeter meter;
    private final Deque<FilePosition> fileEnds = new ArrayDeque<>();
    private final FilePosition first;
    private final FilePosition end;
    private @Nullable Reading reading;
    private long total;

    private ServerUsage(ServerAccess access, ServerSettings settings, Start start, Selection selection) {
        this.access = access;
        meter = new GroupMeter(selection);
        try (Server server = access.connect(settings)) {
            end = server.endOfLog();
            List<FilePosition> files = server.logFiles();
            first = start instanceof Start.Earliest
                    ? headOf(files.get(0))
                    : locate(new StartLocator(access, server), start, settings);
            files.stream()
                    .filter(file -> file.compareTo(first) > 0 && headOf(file).compareTo(end) < 0)
                    .forEach(fileEnds::add);
        }
    }

    /** It connects at once. */
    public static UsageReader open(ServerSettings settings, Start start, Selection selection) {
        ServerAccess access = new ServerAccess();
        try {
            return new ServerUsage(access, settings, start, selection);
        } catch (RuntimeException e) {
            access.close();
            throw e;
        }
    }

    /** Whoever starts at a file's head means the whole file. */
    private static FilePosition locate(StartLocator locator, Start start, ServerSettings settings) {
        FilePosition transaction =
                locator.locate(start, ServerGroup.of(settings)).file();
        return start instanceof Start.AtOffset at && at.position().offset() <= FilePosition.FIRST_EVENT
                ? headOf(at.position())
                : transaction;
    }

    private static FilePosition headOf(FilePosition file) {
        return new FilePosition(file.file(), FilePosition.FIRST_EVENT);
    }

    @Override
    public @Nullable GroupUsage next() {
        GroupUsage usage = meter.poll();
        while (usage == null && !fileEnds.isEmpty()) {
            if (reading == null) {
                reading = new Reading(fileEnds.element());
            }
            if (!reading.advance()) {
                reading.end();
                reading = null;
                fileEnds.remove();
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
        access.close();
    }

    private final class Reading {
        private final Server server = access.openAnotherConnection();
        private final FilePosition from;
        private final FilePosition to;
        private final ServerLog log;
        private long offset;
        private boolean failed;

        Reading(FilePosition fileEnd) {
            from = fileEnd.file().equals(first.file()) ? first : headOf(fileEnd);
            to = fileEnd.file().equals(end.file()) ? end : fileEnd;
            log = server.logFrom(from, true);
            offset = from.offset();
            total += to.offset() - (from.offset() == FilePosition.FIRST_EVENT ? 0 : from.offset());
        }

        /** False at the file's end. */
        boolean advance() {
            if (offset >= to.offset() || log.position().compareTo(to) > 0) {
                return false;
            }
            try {
                measure(log.next());
                return true;
            } catch (DecodeException e) {
                fail(String.valueOf(e.getMessage()));
            } catch (ServerErrorException e) {
                if (e.code() != ErrorCode.ER_MASTER_FATAL_ERROR_READING_BINLOG) {
                    throw e;
                }
                fail(new FilePosition(to.file(), offset) + ": " + e.getMessage());
            }
            return false;
        }

        private void measure(Event event) {
            if (event.type() == EventType.FORMAT_DESCRIPTION && offset > FilePosition.FIRST_EVENT) {
                meter.describe(event, log.writer());
            } else if (event.type() != EventType.HEARTBEAT && !event.has(EventFlag.ARTIFICIAL)) {
                // The server may have left out an event before this one. After a rotation, the log is in the next file.
                long start = event.type() == EventType.ROTATE
                        ? offset
                        : log.position().offset() - event.lengthInLog();
                offset = start + event.lengthInLog();
                meter.accept(event, log.writer(), to.file(), start);
            }
        }

        private void fail(String reason) {
            failed = true;
            meter.abandonFile(reason);
        }

        void end() {
            server.close();
            meter.endGroup();
            long unsent = meter.settle(total, new FilePosition(to.file(), offset));
            if (unsent > 0 && !failed) {
                meter.note(
                        to.file() + ": The server counts " + unsent
                                + " bytes that it does not send, such as an encryption header. They count as not read.",
                        false);
            }
        }
    }
}
