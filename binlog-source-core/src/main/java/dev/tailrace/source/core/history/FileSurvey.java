package dev.tailrace.source.core.history;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.StoredBinlog;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.file.FileEvents;
import dev.tailrace.format.history.LoggedStatement;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A first pass over consecutive files of one log: their DDL, how far they reach, and which server wrote them. */
final class FileSurvey {
    private final Map<StatementPosition, LoggedStatement> statements = new HashMap<>();
    private final DdlCollector collector = new DdlCollector(this::writer, statements::put);
    private final FileEvents events = new FileEvents(collector);
    private final @Nullable FilePosition sought;
    private final FilePosition start;
    private FilePosition end;
    private boolean foundSought;

    // Of the file in which the survey ends.
    private long serverId;
    private long created;
    private long lastTime;
    private boolean closed;

    /** @param sought a position that may be asked about with {@link #foundSought} */
    FileSurvey(List<? extends StoredBinlog> files, @Nullable FilePosition sought) {
        this.sought = sought;
        start = new FilePosition(files.get(0).name(), FilePosition.FIRST_EVENT);
        end = start;
        for (int i = 0; i < files.size(); i++) {
            StoredBinlog file = files.get(i);
            if (i > 0 && !isNext(file.name())) {
                throw new ConfigurationException(file.name() + " does not follow " + end.file() + " in one log, so"
                        + " its tables cannot be proved. Keep the server's names, and read each log by itself.");
            }
            try {
                read(file);
            } catch (DecodeException | IOException e) {
                if (end.equals(start)) {
                    throw e instanceof DecodeException fault
                            ? fault
                            : new TailraceException("Cannot read " + file.name() + ": " + e.getMessage() + ".", e);
                }
                // The second pass reports the fault, once it has returned what comes before.
                return;
            }
        }
    }

    private void read(StoredBinlog file) throws IOException {
        byte[] chunk = new byte[256 << 10];
        events.startFile(file.name());
        try (InputStream in = file.open()) {
            for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
                events.feed(chunk, 0, length);
                for (Event event = events.passNext(); event != null; event = events.passNext()) {
                    note(event);
                }
            }
        }
        events.endFile();
    }

    private void note(Event event) {
        if (event.type() == EventType.FORMAT_DESCRIPTION) {
            if (event.has(EventFlag.RELAY_LOG)) {
                throw new ConfigurationException(events.position().file() + " is a relay log, whose positions are in no"
                        + " server's binlog. Pass a dump of the tables where it begins, with --schema alone.");
            }
            serverId = event.serverId();
            created = event.timestamp();
        }
        if (events.betweenGroups()) {
            end = events.position();
            foundSought |= end.equals(sought);
            lastTime = event.timestamp();
            closed = event.type() == EventType.ROTATE || event.type() == EventType.STOP;
        }
    }

    private Dialect writer() {
        return events.writer();
    }

    private boolean isNext(String file) {
        return file.equals(FilePosition.fileAfter(end.file()));
    }

    FilePosition start() {
        return start;
    }

    FilePosition end() {
        return end;
    }

    Map<StatementPosition, LoggedStatement> statements() {
        return statements;
    }

    /** Whether it is a boundary between transactions in the files. */
    boolean foundSought() {
        return foundSought;
    }

    /**
     * Where the followed server's log goes on from the files.
     *
     * @throws ConfigurationException if it is another log, or a part between the two is purged
     */
    FilePosition continuationOn(ServerAccess access, Server server) {
        List<FilePosition> kept = server.logFiles();
        String oldest = kept.get(0).file();
        boolean hasLast =
                kept.stream().anyMatch(file -> file.file().equals(end.file()) && file.offset() >= end.offset());
        boolean hasNext = !hasLast && closed && isNext(oldest);
        FilePosition header = new FilePosition(hasLast ? end.file() : oldest, FilePosition.FIRST_EVENT);
        if (hasLast || hasNext) {
            Event theirs = headerOf(access, header);
            Gtid last = collector.lastGtid();
            boolean sameLog = hasLast
                    ? theirs.timestamp() == created
                    : Math.abs(theirs.timestamp() - lastTime) <= 1
                            || (last != null && access.gtidsBefore(oldest).contains(last));
            if (sameLog && theirs.serverId() == serverId) {
                return hasLast ? end : header;
            }
        }
        throw new ConfigurationException("The binlog of " + server.address() + ", which begins at " + oldest
                + ", does not go on from " + end + ", so DDL since the files' time may be unknown."
                + " Name the server that wrote them, and pass any that it has purged since, under their own names."
                + " Or leave the server out, and pass a dump with --schema.");
    }

    private static Event headerOf(ServerAccess access, FilePosition fileStart) {
        try (Server server = access.openAnotherConnection()) {
            ServerLog log = server.logFrom(fileStart, false);
            Event event = log.next();
            while (event.type() != EventType.FORMAT_DESCRIPTION) {
                event = log.next();
            }
            return event.copy();
        }
    }
}
