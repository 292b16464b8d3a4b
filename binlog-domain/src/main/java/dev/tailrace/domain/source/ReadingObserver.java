package dev.tailrace.domain.source;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.Position;

/** Hears how the reading goes, on the reading thread, for the sake of monitoring. It must not block. */
public interface ReadingObserver {
    /**
     * A server has begun to send its log.
     *
     * @param address as {@link ServerSettings#address} gives it
     * @param identity as in {@link Position#server}
     */
    default void onServer(String address, String identity) {}

    /** A transaction has been read from a server. Its changes come next, if any pass the filter. */
    default void onTransaction(Transaction transaction) {}

    /** The idle server's log ends here, which may be some headers past the last position that was reported. */
    default void onEndOfLog(Position end) {}

    /**
     * The server still answers, but may lack changes that its source has, and no other host will do. It holds until
     * {@link #onServerKeepingUp} or the next {@link #onServer}.
     *
     * @param why has a {@linkplain TailraceException#summary summary}
     */
    default void onServerStalled(TailraceException why) {}

    /** The server that had stalled gets its source's changes again. */
    default void onServerKeepingUp() {}

    /**
     * A table's copy has begun, or one of its chunks has been reported. It comes after the rows that it counts and
     * their position, and the engine shows it only once the sink has acknowledged those.
     */
    default void onSnapshotProgress(SnapshotProgress progress) {}
}
