package dev.tailrace.format.transaction;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.stream.AffectedTables;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.CascadedTables;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.SchemaListener;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.group.Xid;
import dev.tailrace.format.history.TableHistory;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds each event group until its verdict, and then offers it as one transaction. Nothing is offered early, so
 * savepoints, XA and a cut connection need no undo. It serves one connection or one run of files.
 */
public final class TransactionAssembler implements GroupListener, AutoCloseable {
    private enum Ending {
        COMMIT,
        XA_PREPARE,
        XA_COMMIT,
        XA_ROLLBACK
    }

    private final PreparedTransactions prepared;
    private final Function<Transaction, String> wayPast;
    private final GroupHolder holder;
    private final ChangeDecoder decoder;
    private final boolean connectionIds;

    private @Nullable Transaction current;
    private @Nullable Ending ending;
    private @Nullable Xid xid;
    private @Nullable String incident;

    /**
     * @param writer the server that wrote the current file
     * @param wayPast a sentence that tells the user how to go on without a transaction that has just been read
     */
    public TransactionAssembler(
            Selection selection,
            TableHistory history,
            PreparedTransactions prepared,
            Supplier<Dialect> writer,
            Function<Transaction, String> wayPast) {
        this.prepared = prepared;
        this.wayPast = wayPast;
        connectionIds = selection.originalSql() || selection.rules().wantConnectionIds();
        MappedTables tables = new MappedTables(selection.tables(), writer);
        holder = new GroupHolder(selection, tables, history);
        decoder = new ChangeDecoder(selection, tables, history, writer);
    }

    /** The transaction that the last event ended, until it is taken. */
    public @Nullable Transaction ended() {
        return ending == null ? null : current;
    }

    /**
     * Takes the transaction that has ended, once it is sure to stand. It is valid until the next event.
     *
     * @param boundaryAfter is called once the transaction has been decoded or skipped
     */
    public CommittedTransaction take(Function<Outcome, Boundary> boundaryAfter) {
        Ending how = requireNonNull(ending);
        ending = null;
        if (how == Ending.XA_PREPARE) {
            prepared.prepare(requireNonNull(xid), holder);
        }
        return new Held(requireNonNull(current), how, boundaryAfter);
    }

    /**
     * What came of a transaction.
     *
     * @param matteredToSink whether it had changes, or was part of an XA transaction
     */
    public record Outcome(
            Transaction transaction,
            boolean matteredToSink,
            List<AffectedTables> statements,
            CascadedTables cascades) {}

    @Override
    public void onBegin(Transaction transaction) {
        if (ending != null) {
            throw new DecodeException("One compressed event holds two transactions, so the log is damaged.");
        }
        current = transaction;
        holder.begin();
    }

    @Override
    public boolean wantsConnections() {
        return connectionIds;
    }

    @Override
    public void onConnection(long id) {
        if (requireNonNull(current).connectionId() == Transaction.NO_CONNECTION) {
            current = current.withConnectionId(id);
        }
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
    public void onIncident(String reason) {
        incident = reason;
    }

    @Override
    public void onCommit(long number) {
        current = requireNonNull(current).withXid(number);
        onEnd();
    }

    @Override
    public void onEnd() {
        ending = Ending.COMMIT;
    }

    @Override
    public void onPrepare(Xid name) {
        xid = name;
        ending = Ending.XA_PREPARE;
    }

    @Override
    public void onVerdict(Xid name, boolean committed) {
        xid = name;
        ending = committed ? Ending.XA_COMMIT : Ending.XA_ROLLBACK;
    }

    @Override
    public void close() {
        holder.close();
    }

    private final class Held implements CommittedTransaction {
        private final Transaction transaction;
        private final Ending how;
        private final Function<Outcome, Boundary> boundaryAfter;

        Held(Transaction transaction, Ending how, Function<Outcome, Boundary> boundaryAfter) {
            this.transaction = transaction;
            this.how = how;
            this.boundaryAfter = boundaryAfter;
        }

        @Override
        public Transaction transaction() {
            return transaction;
        }

        @Override
        public boolean mayChange(TableName table) {
            HeldEvents events = how == Ending.XA_COMMIT ? prepared.peek(requireNonNull(xid), holder) : holder.events();
            return events == null || incident != null || holder.mayChange(events, table, transaction.position());
        }

        @Override
        public Boundary decode(ChangeConsumer changes) {
            if (incident != null) {
                throw withWayPast(
                        new DecodeException("The server logged an incident, which means that changes are missing"
                                + " from its log" + (incident.isEmpty() ? "" : " (" + incident + ")")
                                + ". Copy the tables afresh with"
                                + " 'tailrace snapshot'."));
            }
            List<AffectedTables> statements;
            try {
                HeldEvents events = how == Ending.XA_COMMIT
                        ? prepared.eventsOf(requireNonNull(xid), transaction.position(), holder)
                        : holder.events();
                statements = decoder.decode(events, transaction, changes, changes);
                if (how == Ending.XA_COMMIT && prepared.mayLackParent(requireNonNull(xid), holder)) {
                    decoder.assumeCascades();
                }
            } catch (DecodeException e) {
                throw withWayPast(e);
            }
            return end(statements);
        }

        @Override
        public Boundary skip(SchemaListener definitions) {
            List<AffectedTables> statements;
            try {
                statements = decoder.decode(holder.events(), transaction, null, definitions);
            } catch (DecodeException e) {
                throw e.at(place());
            }
            return end(statements);
        }

        private Boundary end(List<AffectedTables> statements) {
            if (how == Ending.XA_COMMIT || how == Ending.XA_ROLLBACK) {
                prepared.forget(requireNonNull(xid));
            }
            incident = null;
            holder.close();
            boolean mattered = decoder.hadChanges() || prepared.hasEntries();
            return boundaryAfter.apply(new Outcome(transaction, mattered, statements, decoder.takeCascades()));
        }

        private DecodeException withWayPast(DecodeException failure) {
            return new DecodeException(failure.getMessage() + " " + wayPast.apply(transaction), failure).at(place());
        }

        private String place() {
            return transaction.gtid() == null
                    ? transaction.id()
                    : transaction.position() + " (GTID " + transaction.gtid() + ")";
        }
    }
}
