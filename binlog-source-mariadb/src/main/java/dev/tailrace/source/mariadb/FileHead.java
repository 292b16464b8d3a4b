package dev.tailrace.source.mariadb;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.source.core.flavour.LogView;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The beginning of a file, up to the first transaction after its own checkpoint. That is the binlog checkpoint event
 * that names the file it is in. The server writes it, about a second after the rotation, once all earlier files are
 * committed, and writes no other after it.
 */
final class FileHead {
    private final Set<FilePosition> markerEnds = new HashSet<>();
    private FilePosition readTo;
    private boolean hasOwnCheckpoint;
    private boolean complete;
    private int groups;
    private @Nullable GtidEvent last;
    private FilePosition lastGroup = new FilePosition("", 0);

    FileHead(String file) {
        readTo = new FilePosition(file, FilePosition.FIRST_EVENT);
    }

    /** Whether an event moves the snapshot position to its end, even while an earlier commit is held. */
    static boolean isMarker(Event event) {
        return event.type() == MariaDbEvents.BINLOG_CHECKPOINT || event.type() == EventType.INCIDENT;
    }

    String file() {
        return readTo.file();
    }

    // Not with SHOW BINLOG EVENTS, which blocks commits for as long as it sends.
    void readOn(LogView log, FilePosition end) {
        if (!complete && readTo.compareTo(end) < 0) {
            log.read(readTo, end, this::note);
        }
    }

    private boolean note(Event event, FilePosition end) {
        readTo = end;
        if (event.type() == MariaDbEvents.GTID) {
            GtidEvent transaction = GtidEvent.parse(event, end);
            if (last == null || last.commitId() == 0 || last.commitId() != transaction.commitId()) {
                groups++;
                lastGroup = transaction.start();
            }
            last = transaction;
            complete = hasOwnCheckpoint;
        } else if (isMarker(event)) {
            markerEnds.add(end);
            hasOwnCheckpoint |= event.type() == MariaDbEvents.BINLOG_CHECKPOINT && file().equals(fileNamedBy(event));
        }
        return !complete;
    }

    private static String fileNamedBy(Event checkpoint) {
        ByteReader body = checkpoint.body();
        return body.utf8(body.uint32());
    }

    /** All before this is committed, by the events alone. */
    FilePosition committed() {
        return last == null && hasOwnCheckpoint ? readTo : lastGroup;
    }

    /** Whether only a commit can have put the snapshot position there. */
    boolean vouchesFor(FilePosition snapshot) {
        return snapshot.file().equals(file()) && (hasOwnCheckpoint || groups > 1) && !markerEnds.contains(snapshot);
    }

    /** Whether the next commit, or the checkpoint that is due, will show more than the server shows now. */
    boolean expectsNews(FilePosition snapshot) {
        return complete || last == null || vouchesFor(snapshot);
    }

    /** The last transaction of the whole file, if the head has it. */
    @Nullable
    GtidEvent lastOfFile() {
        return complete ? null : last;
    }
}
