package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.StreamItem;
import java.util.List;

/**
 * Copies one table, for as long as it keeps its definition and the stream keeps its connection. Its SELECTs run on the
 * {@link SelectPool}; the reading thread makes every call.
 */
interface Copier extends AutoCloseable {
    TableCopy copy();

    /** How many answers it holds or awaits. */
    int held();

    boolean wantsToSelect();

    /** Starts a SELECT, which shows some moment from this position on. */
    void select(Position position, List<StreamItem> items);

    /** Whether the answer that is to be released next has come. */
    boolean hasAnswer();

    /** Whether the stream has passed the moment that this answer shows. */
    boolean hasPassedAnswer(FilePosition here);

    default boolean canRelease(FilePosition here) {
        return hasAnswer() && hasPassedAnswer(here);
    }

    /**
     * Adds the rows of that answer, or some of them.
     *
     * @return false if the table is no longer as this copier took it to be
     * @throws TailraceException if the SELECT failed. That is believed only now, since DDL may have been the cause.
     */
    boolean release(FilePosition here, List<StreamItem> items);

    /** A foreign key may have changed any of its rows, without events. False if that keeps it from getting on. */
    default boolean survivesCascade() {
        return true;
    }

    /** Whether the stream must wait before this transaction. It may have to wait for the server to tell. */
    default boolean holdsBack(CommittedTransaction next) {
        return false;
    }

    /** The server's guess, or 0. */
    long estimatedRows();

    /** Gives up the answers that it holds or awaits. */
    @Override
    void close();
}
