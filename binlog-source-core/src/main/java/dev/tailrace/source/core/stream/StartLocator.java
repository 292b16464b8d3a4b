package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.Start;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns each form of {@link Start} into an exact position: a boundary between transactions, with its GTIDs. */
final class StartLocator {
    private final ServerAccess access;
    private final Server server;
    private final @Nullable GtidPosition executed;
    private final FilePosition end;

    StartLocator(ServerAccess access, Server server) {
        this.access = access;
        this.server = server;
        // In this order, so that the log up to the end holds all that was executed.
        this.executed = server.replication().executed();
        this.end = server.endOfLog();
    }

    Position locate(Start start, ServerGroup group) {
        if (start instanceof Start.SnapshotFrom snapshot) {
            return locate(snapshot.from(), group);
        }
        if (start instanceof Start.AfterGtids after) {
            return after(parse(after.gtids()));
        }
        if (start instanceof Start.AtOffset at) {
            return atOffset(at.position(), group, false);
        }
        if (start instanceof Start.Within within) {
            return atOffset(within.position(), group, true);
        }
        if (start instanceof Start.AtTime at) {
            return atTime(at.time());
        }
        if (start instanceof Start.Earliest) {
            return first(server.logFiles().get(0).file(), transaction -> true).position();
        }
        GtidPosition atEnd = server.replication().gtidsAt(end);
        return atEnd != null || executed == null ? new Position(atEnd, end, server.identity()) : after(executed);
    }

    private GtidPosition parse(String gtids) {
        if (executed == null) {
            throw new ConfigurationException("The server at " + server.address() + " does not have gtid_mode=ON, so a "
                    + "sink cannot start from GTIDs. Start from a file and offset, or from a time.");
        }
        try {
            return server.replication().parseGtids(gtids);
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException(
                    "start.gtid is not a position of " + server.version() + ". " + e.getMessage(), e);
        }
    }

    /** The server skips what the GTIDs cover; where it stops skipping is their place in its files. */
    private Position after(GtidPosition gtids) {
        try (Server another = access.openAnotherConnection()) {
            Finder finder = new Finder(another.logAfter(gtids, false), transaction -> true).find();
            return new Position(gtids, finder.boundary(), server.identity());
        }
    }

    private Position atOffset(FilePosition offset, ServerGroup group, boolean mayBeInside) {
        if (group.failsOver()) {
            throw new ConfigurationException("A file and offset belong to one server, and source.hosts names several."
                    + " Start from GTIDs or from a time.");
        }
        List<FilePosition> files = server.logFiles();
        FilePosition fileEnd = files.stream()
                .filter(file -> file.file().equals(offset.file()))
                .findFirst()
                .orElseThrow(() -> new ConfigurationException("The server has no binlog file named '" + offset.file()
                        + "'. It has " + files.get(0).file() + " to " + end.file() + "."));
        if (offset.offset() > fileEnd.offset()) {
            throw new ConfigurationException(
                    "The start, " + offset + ", is past that file's end, " + fileEnd.offset() + ".");
        }
        Finder finder =
                first(offset.file(), transaction -> transaction.position().compareTo(offset) >= 0);
        if (finder.passed != null && finder.passedEnd != null && finder.passedEnd.compareTo(offset) > 0) {
            if (mayBeInside) {
                return atOffset(finder.passed.position(), group, false);
            }
            throw new ConfigurationException("The start, " + offset + ", is inside a transaction. Start at offset "
                    + finder.passed.position().offset() + " to include it, or at " + finder.passedEnd.offset()
                    + " to leave it out.");
        }
        return finder.position();
    }

    private Position atTime(Instant time) {
        // The position is fixed now, so the sink would get what commits between now and then.
        Instant now = Instant.ofEpochSecond(
                Long.parseLong(requireNonNull(server.connection().value("UNIX_TIMESTAMP()"))));
        if (time.getEpochSecond() > now.getEpochSecond()) {
            throw new ConfigurationException("The start, " + time + ", is still to come: the server's clock says " + now
                    + ". Check its zone, or use 'start = latest'.");
        }
        List<FilePosition> files = server.logFiles();
        int older = -1;
        int newer = files.size();
        while (newer - older > 1) {
            int middle = (older + newer) >>> 1;
            if (access.creationOf(files.get(middle).file()).getEpochSecond() < time.getEpochSecond()) {
                older = middle;
            } else {
                newer = middle;
            }
        }
        String file = files.get(Math.max(older, 0)).file();
        if (older < 0 && !file.endsWith(".000001") && access.creationOf(file).isAfter(time)) {
            throw new TailraceException(
                    "The server's log goes back only to " + access.creationOf(file) + ", so changes since " + time
                            + " may have been purged. Choose a later time, or 'start = earliest'.");
        }
        return first(file, transaction -> transaction.commitTime() >= time.getEpochSecond())
                .position();
    }

    private Finder first(String file, Predicate<Transaction> wanted) {
        try (Server another = access.openAnotherConnection()) {
            return new Finder(another.logFrom(new FilePosition(file, FilePosition.FIRST_EVENT), false), wanted).find();
        }
    }

    /** Reads up to the first wanted transaction, or to the end of the log, adding up the GTIDs on the way. */
    private final class Finder implements GroupListener {
        private final ServerLog log;
        private final Predicate<Transaction> wanted;
        private @Nullable GtidPosition gtids;
        private @Nullable Transaction found;
        private @Nullable Transaction passed;
        private @Nullable FilePosition passedEnd;

        Finder(ServerLog log, Predicate<Transaction> wanted) {
            this.log = log;
            this.wanted = wanted;
        }

        Finder find() {
            log.scan(end, this, () -> found != null);
            return this;
        }

        FilePosition boundary() {
            return found == null ? log.position() : found.position();
        }

        Position position() {
            boolean byGtid = executed != null && gtids != null;
            return new Position(
                    byGtid ? server.replication().withUnlogged(requireNonNull(gtids)) : null,
                    boundary(),
                    server.identity());
        }

        @Override
        public void onEarlierGtids(GtidPosition earlier) {
            gtids = earlier;
        }

        @Override
        public void onBegin(Transaction transaction) {
            if (wanted.test(transaction)) {
                found = transaction;
            } else {
                passed = transaction;
            }
        }

        @Override
        public void onEnd() {
            if (found == null) {
                Gtid gtid = requireNonNull(passed).gtid();
                gtids = gtids == null || gtid == null ? gtids : gtids.with(gtid);
                passedEnd = log.position();
            }
        }
    }
}
