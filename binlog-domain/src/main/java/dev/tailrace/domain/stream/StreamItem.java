package dev.tailrace.domain.stream;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.table.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link LogReader} or a {@link Snapshot} returns. */
public sealed interface StreamItem
        permits CommittedTransaction,
                Boundary,
                SnapshotRows,
                SnapshotProgress,
                StreamItem.Connected,
                StreamItem.HostHealth,
                StreamItem.EndOfLog,
                StreamItem.Listed,
                StreamItem.InexactCopy,
                StreamItem.Idle,
                StreamItem.CaughtUp {
    /**
     * A server has begun to send its log.
     *
     * @param identity as in {@link Position#server}
     * @param usedSkip whether it was accepted on the strength of the operator's skip, which is then spent
     */
    record Connected(String address, String identity, boolean usedSkip) implements StreamItem {}

    /**
     * Holds until the next, or the next connection.
     *
     * @param stall why the server may lack changes that its source has, while no other host will do; null once it keeps
     *     up again
     */
    record HostHealth(@Nullable TailraceException stall) implements StreamItem {}

    /** The idle server's log ends here, which may be some headers past the last boundary. */
    record EndOfLog(Position end) implements StreamItem {}

    /** The admitted tables that a snapshot has found on the server, whether or not it is to copy them. */
    record Listed(List<TableName> tables) implements StreamItem {}

    /** Only a lock could have proved that this table's copied rows are as they are at their place in the stream. */
    record InexactCopy(TableName table) implements StreamItem {}

    /** The reader is about to wait, so nothing is gained by holding changes back. */
    record Idle() implements StreamItem {}

    /** All that was asked for has been returned. A server's reader can still go on, for the sake of a snapshot. */
    record CaughtUp() implements StreamItem {}
}
