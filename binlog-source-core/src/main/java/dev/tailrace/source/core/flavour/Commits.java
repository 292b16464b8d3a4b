package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.FilePosition;
import org.jspecify.annotations.Nullable;

/** One flavour's questions about what it has logged and may not have committed yet. */
public interface Commits {
    /** Whether commits wait for a replica's acknowledgement. */
    boolean isSemiSynchronous();

    CommitCheck commitCheck(LogView log);

    ReadableCheck readableCheck(LogView log);

    /**
     * The place in the log that this connection's consistent snapshot shows, or null if the server cannot prove one.
     *
     * @param readable all before this was committed when the snapshot began, which includes a transaction of its own file
     */
    default @Nullable FilePosition positionOfReadView(FilePosition readable, LogParts log) {
        return null;
    }
}
