package dev.tailrace.format.transaction;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.usage.GroupUsage;
import dev.tailrace.domain.usage.GroupUsage.Kind;
import dev.tailrace.domain.usage.Share.Purpose;
import dev.tailrace.domain.usage.UsageReader.Note;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.format.flavour.LogFlavour;
import dev.tailrace.format.flavour.OwnEvents;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.group.Xid;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures a log's groups as their events pass, and holds none of them. Every byte ends up in one {@link GroupUsage}. */
public final class GroupMeter {
    private static final String MAGIC = "(magic number)";
    private static final String UNREAD = "(not read)";

    private final ShareTally tally = new ShareTally();
    private final EventMeter events;
    private final Deque<GroupUsage> measured = new ArrayDeque<>();
    private final List<Note> notes = new ArrayList<>();
    private final Groups groups = new Groups();
    private @Nullable Dialect writer;
    private @Nullable LogFlavour flavour;
    private @Nullable OwnEvents own;
    private @Nullable GroupSplitter splitter;
    private long accounted;
    private long lastTime;
    private long writersId;

    // The open group.
    private @Nullable Transaction transaction;
    private @Nullable Kind ending;
    private String xa = "";
    private long began;
    private long ended;

    private long unpacked;

    public GroupMeter(Selection selection) {
        events = new EventMeter(selection, () -> requireNonNull(writer), tally);
    }

    /** Null if that takes more events. */
    public @Nullable GroupUsage poll() {
        return measured.poll();
    }

    public List<Note> notes() {
        List<Note> all = new ArrayList<>(notes);
        for (TableName table : events.uncounted()) {
            all.add(new Note(
                    "Rows of " + table + " are not counted, only their bytes: the log omits the width of a column."
                            + " Pass the table's definition with --schema.",
                    false));
        }
        return all;
    }

    /** Takes the next verified event, which starts at this offset of the file. */
    public void accept(Event event, Dialect dialect, String file, long offset) {
        if (event.type() == EventType.FORMAT_DESCRIPTION) {
            describe(event, dialect);
        }
        OwnEvents ownEvents = requireNonNull(own);
        String kind = ownEvents.nameOf(event.type());
        FilePosition at = new FilePosition(file, offset);
        lastTime = event.timestamp() == 0 ? lastTime : event.timestamp();
        unpacked = 0;
        try {
            OwnEvents.Kind role = ownEvents.kindOf(event);
            if (role == OwnEvents.Kind.PACKED) {
                ownEvents.unpack(event, inner -> add(inner, kind, at));
            } else {
                add(event, kind, at);
            }
            if (role == OwnEvents.Kind.OPENING) {
                ended = ownEvents.commitTime(event);
            }
        } catch (DecodeException e) {
            throw String.valueOf(e.getMessage()).startsWith(at.toString()) ? e : e.at(at);
        }
        if (unpacked == 0) {
            tally.add(new Purpose(kind, null, null, true), 1, event.lengthInLog(), 0);
        } else if (unpacked != event.lengthInLog()) {
            tally.shrink(kind, unpacked, event.lengthInLog());
        }
        if (offset == FilePosition.FIRST_EVENT) {
            tally.add(new Purpose(MAGIC, null, null, true), 0, offset, 0);
        }
        if (transaction == null) {
            emitBetween(at);
        } else if (ending != null) {
            emitGroup();
        }
    }

    /** A relay log goes on in the flavour of its source. */
    public void describe(Event formatDescription, Dialect dialect) {
        writer = dialect;
        writersId = formatDescription.serverId();
        if (flavour == null || !flavour.speaks(dialect.version())) {
            emitGroup();
            flavour = LogFlavour.of(dialect.version());
            own = flavour.events();
            splitter = new GroupSplitter(own, groups);
        }
    }

    private void add(Event event, String kind, FilePosition at) {
        requireNonNull(splitter).accept(event, at.file(), at.offset());
        events.add(event, kind, unpacked == 0 ? 1 : 0, at);
        unpacked += event.lengthInLog();
        if (transaction != null && event.timestamp() != 0) {
            began = Math.min(began, event.timestamp());
            // On a replica, a statement's duration includes the lag.
            boolean timed = EventType.holdsStatement(event.type()) && event.serverId() == writersId;
            ended = Math.max(ended, event.timestamp() + (timed ? QueryEvent.seconds(event) : 0));
        }
    }

    public boolean isInsideGroup() {
        return transaction != null;
    }

    /** Counts the open group, if any, as far as it has got. */
    public void endGroup() {
        emitGroup();
        if (splitter != null) {
            splitter.dropUnfinishedGroup();
        }
    }

    /** A fault may have left an event half counted, so the open group is not read either. */
    public void abandonFile(String reason) {
        tally.take();
        transaction = null;
        endGroup();
        note(reason + " The rest of the file counts as not read.", true);
    }

    /**
     * Accounts for whatever no event has. No group may be open.
     *
     * @param total the bytes of this file and of all before it
     * @return how many that was
     */
    public long settle(long total, FilePosition at) {
        long unread = total - accounted;
        if (unread > 0) {
            tally.add(new Purpose(UNREAD, null, null, true), 0, unread, 0);
            emitBetween(at);
        }
        return unread;
    }

    public void note(String text, boolean isFault) {
        notes.add(new Note(text, isFault));
    }

    private void emitBetween(FilePosition at) {
        emit(new GroupUsage(Kind.BETWEEN, new Transaction(null, at, writersId, lastTime), 0, "", tally.take()));
    }

    private void emitGroup() {
        if (transaction != null) {
            Kind kind = ending == null ? Kind.TRANSACTION : ending;
            emit(new GroupUsage(kind, transaction, Math.max(0, ended - began), xa, tally.take()));
            transaction = null;
        }
    }

    private void emit(GroupUsage usage) {
        accounted += usage.bytes();
        measured.add(usage);
    }

    private final class Groups implements GroupListener {
        @Override
        public void onBegin(Transaction next) {
            emitGroup();
            transaction = next;
            ending = null;
            xa = "";
            began = Long.MAX_VALUE;
            ended = 0;
            events.startGroup();
        }

        @Override
        public void onEnd() {
            ending = Kind.TRANSACTION;
        }

        @Override
        public void onPrepare(Xid xid) {
            ending = Kind.XA_PREPARE;
            xa = xid.text();
        }

        @Override
        public void onVerdict(Xid xid, boolean committed) {
            ending = Kind.XA_VERDICT;
            xa = xid.text();
        }
    }
}
