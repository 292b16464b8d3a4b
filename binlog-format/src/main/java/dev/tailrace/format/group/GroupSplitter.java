package dev.tailrace.format.group;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.flavour.OwnEvents;
import org.jspecify.annotations.Nullable;

/**
 * Finds where each group begins and ends.
 *
 * <p>A group opens with a GTID event or, before MySQL 5.7, with whatever comes first. After a BEGIN it runs until a
 * commit, a rollback or an XA prepare. Without one it ends at its first statement.
 */
public final class GroupSplitter {
    private enum State {
        BETWEEN,
        UNTIL_STATEMENT,
        UNTIL_COMMIT
    }

    private final OwnEvents ownEvents;
    private final GroupListener listener;
    private State state = State.BETWEEN;
    private @Nullable Transaction transaction;
    private boolean hasContent;
    private boolean spansFiles;
    private long firstChangeTime;
    private String file = "";
    private long offset;

    public GroupSplitter(OwnEvents ownEvents, GroupListener listener) {
        this.ownEvents = ownEvents;
        this.listener = listener;
    }

    public boolean betweenGroups() {
        return state == State.BETWEEN;
    }

    /** Whether an open group has got further than its BEGIN. */
    public boolean hasUnfinishedChanges() {
        return hasContent && !betweenGroups();
    }

    /**
     * When the origin began the latest group's first statement, in seconds since 1970; 0 if the group has none. Replicas
     * log this time unchanged, unlike that of the commit.
     */
    public long firstChangeTime() {
        return firstChangeTime;
    }

    /** Where the open group begins. */
    public FilePosition startOfGroup() {
        return requireNonNull(transaction).position();
    }

    /** Only a relay log carries a group on in its next file. In a server's own log, a crash has cut it short. */
    public void dropUnfinishedGroup() {
        state = State.BETWEEN;
    }

    /** Takes the next verified event, which starts at this offset of the file. */
    public void accept(Event event, String eventFile, long eventOffset) {
        file = eventFile;
        offset = eventOffset;

        try {
            accept(event);
        } catch (DecodeException e) {
            throw e.at(new FilePosition(file, offset));
        }
    }

    private void accept(Event event) {
        switch (event.type()) {
            case EventType.QUERY -> statement(event);
            case EventType.XID -> {
                long xid = event.body().int64();
                close();
                listener.onCommit(xid);
            }
            case EventType.XA_PREPARE -> prepare(event);
            case EventType.TABLE_MAP,
                    EventType.ROWS_QUERY,
                    EventType.INTVAR,
                    EventType.RAND,
                    EventType.USER_VAR,
                    EventType.BEGIN_LOAD_QUERY,
                    EventType.APPEND_BLOCK,
                    EventType.DELETE_FILE -> content(event);
            case EventType.EXECUTE_LOAD_QUERY -> plainStatement(event);
            case EventType.FORMAT_DESCRIPTION, EventType.ROTATE, EventType.STOP -> spansFiles = true;
            case EventType.HEARTBEAT -> {}
            case EventType.INCIDENT -> incident(event);
            default -> {
                if (EventType.holdsRows(event.type())) {
                    change(event);
                } else {
                    ownEvent(event);
                }
            }
        }
    }

    private void ownEvent(Event event) {
        switch (ownEvents.kindOf(event)) {
            case OPENING -> opening(event);
            case EARLIER_GTIDS -> {
                if (!event.has(EventFlag.ARTIFICIAL)) {
                    listener.onEarlierGtids(ownEvents.earlierGtids(event));
                }
            }
            case PACKED -> ownEvents.unpack(event, this::accept);
            case BOOKKEEPING -> {}
            case UNKNOWN -> {
                if (!event.has(EventFlag.IGNORABLE)) {
                    throw new DecodeException("Event type " + event.type() + " is unknown and not marked as ignorable. "
                            + "The log is damaged, or comes from a server newer than this release of Tailrace.");
                }
            }
        }
    }

    private void opening(Event event) {
        OwnEvents.Opening opening;
        try {
            opening = ownEvents.opening(event);
        } catch (IllegalArgumentException e) {
            throw new DecodeException("The event is damaged. " + e.getMessage(), e);
        }
        open(event, opening.gtid(), opening.impliesBegin() ? State.UNTIL_COMMIT : State.UNTIL_STATEMENT);
        if (listener.wantsConnections()) {
            listener.onConnection(ownEvents.connectionId(event));
        }
    }

    private void noteConnection(Event statement) {
        if (listener.wantsConnections()) {
            listener.onConnection(statement.body().uint32());
        }
    }

    private void statement(Event event) {
        Control control = Control.of(event);
        if (control == null) {
            plainStatement(event);
            return;
        }
        ensureOpen(event);
        noteConnection(event);
        switch (control) {
            case BEGIN, XA_START -> {
                if (state == State.UNTIL_COMMIT) {
                    open(event, null, State.UNTIL_COMMIT);
                }
                state = State.UNTIL_COMMIT;
            }
            case SAVEPOINT, ROLLBACK_TO -> listener.onEvent(event);
            case XA_END -> {}
            case COMMIT -> {
                close();
                listener.onEnd();
            }
            case ROLLBACK -> {
                listener.onEvent(event);
                close();
                listener.onEnd();
            }
            case XA_COMMIT, XA_ROLLBACK -> {
                close();
                listener.onVerdict(Xid.ofStatement(control.operand(event)), control == Control.XA_COMMIT);
            }
        }
    }

    private void plainStatement(Event event) {
        if (state == State.UNTIL_COMMIT) {
            listener.onStatementInTransaction();
        }
        change(event);
        noteConnection(event);
        endIfSingle();
    }

    private void incident(Event event) {
        ByteReader body = event.body();
        body.skip(Short.BYTES);
        ensureOpen(event);
        listener.onIncident(body.hasRemaining() ? body.utf8(body.uint8()) : "");
        endIfSingle();
    }

    private void endIfSingle() {
        if (state == State.UNTIL_STATEMENT) {
            close();
            listener.onEnd();
        }
    }

    private void prepare(Event event) {
        ByteReader body = event.body();
        boolean onePhase = body.uint8() != 0;
        close();
        if (onePhase) {
            listener.onEnd();
        } else {
            listener.onPrepare(Xid.read(body));
        }
    }

    private void change(Event event) {
        content(event);
        if (firstChangeTime == 0) {
            firstChangeTime = event.timestamp();
        }
    }

    private void content(Event event) {
        ensureOpen(event);
        hasContent = true;
        listener.onEvent(event);
    }

    private void ensureOpen(Event event) {
        if (state == State.BETWEEN) {
            if (event.type() == EventType.TABLE_MAP || EventType.holdsRows(event.type())) {
                throw beginningMissed();
            }
            open(event, null, State.UNTIL_STATEMENT);
        }
    }

    private void open(Event event, @Nullable Gtid gtid, State until) {
        // A crash, or a replica's reconnection, leaves a group unfinished, but then a new file follows.
        if (state != State.BETWEEN && !spansFiles) {
            throw new DecodeException("A transaction begins before the last one has ended, so the log is damaged.");
        }
        state = until;
        hasContent = false;
        firstChangeTime = 0;
        spansFiles = false;
        transaction = new Transaction(gtid, new FilePosition(file, offset), event.serverId(), event.timestamp());
        listener.onBegin(transaction);
    }

    private void close() {
        if (state == State.BETWEEN) {
            throw beginningMissed();
        }
        state = State.BETWEEN;
    }

    private static DecodeException beginningMissed() {
        return new DecodeException("This is the middle of a transaction whose beginning was not read. "
                + "Start at a transaction's first event; for a relay log, pass the file before this one too.");
    }
}
