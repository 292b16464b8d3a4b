package dev.tailrace.format.transaction;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.group.Xid;
import dev.tailrace.format.history.TableHistory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds each group until its verdict, reports what it committed, then moves the position past it. Nothing is reported
 * early, so savepoints, XA and a cut link need no undo. It serves one connection or one run of files.
 */
public final class TransactionAssembler implements GroupListener, AutoCloseable {
    private final LogContext log;
    private final PreparedTransactions prepared;
    private final PositionTracker tracker;
    private final ChangeListener listener;
    private final GroupHolder holder;
    private final ChangeDecoder decoder;
    private @Nullable Transaction current;

    public TransactionAssembler(
            Selection selection,
            LogContext log,
            TableHistory history,
            PreparedTransactions prepared,
            PositionTracker tracker,
            ChangeListener listener) {
        this.log = log;
        this.prepared = prepared;
        this.tracker = tracker;
        this.listener = listener;
        Supplier<Dialect> writer = log::writer;
        MappedTables tables = new MappedTables(selection.tables(), writer);
        ChangeEmitter emitter = new ChangeEmitter(listener);
        holder = new GroupHolder(selection, tables);
        decoder = new ChangeDecoder(
                tables, history, emitter, new StatementDecoder(selection, history, tables, emitter, writer), writer);
    }

    @Override
    public void onBegin(Transaction transaction) {
        current = transaction;
        holder.begin();
    }

    @Override
    public void onStatementInTransaction() {
        holder.events().markAsTransaction();
    }

    @Override
    public void onEvent(Event event) {
        holder.add(event);
    }

    @Override
    public void onCommit(long xid) {
        current = requireNonNull(current).withXid(xid);
        onEnd();
    }

    @Override
    public void onEnd() {
        Transaction transaction = requireNonNull(current);
        boolean admitted = log.admit(transaction);
        try {
            decoder.decode(holder.events(), transaction, admitted);
        } catch (DecodeException e) {
            throw admitted ? withWayPast(e) : e;
        }
        moveOn();
    }

    @Override
    public void onPrepare(Xid xid) {
        log.admit(requireNonNull(current)); // Whether its changes are wanted is decided at its commit.
        prepared.prepare(xid, holder, listener, tracker);
        moveOn();
    }

    @Override
    public void onVerdict(Xid xid, boolean committed) {
        Transaction verdict = requireNonNull(current);
        if (log.admit(verdict) && committed) {
            try {
                decoder.decode(prepared.eventsOf(xid, verdict.position(), holder), verdict, true);
            } catch (DecodeException e) {
                throw withWayPast(e);
            }
        }
        prepared.forget(xid, listener);
        moveOn();
    }

    @Override
    public void onIncident(String reason) {
        if (log.admit(requireNonNull(current))) {
            throw withWayPast(new DecodeException("The server logged an incident, which means that changes are missing"
                    + " from its log" + (reason.isEmpty() ? "" : " (" + reason + ")") + ". Copy the tables afresh with"
                    + " 'tailrace snapshot'."));
        }
    }

    private DecodeException withWayPast(DecodeException failure) {
        return new DecodeException(failure.getMessage() + " " + log.wayPast(requireNonNull(current)), failure);
    }

    private void moveOn() {
        holder.close();
        tracker.movePast(requireNonNull(current));
    }

    @Override
    public void close() {
        holder.close();
    }
}
