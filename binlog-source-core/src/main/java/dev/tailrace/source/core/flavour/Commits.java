package dev.tailrace.source.core.flavour;

/** One flavour's questions about what it has logged and may not have committed yet. */
public interface Commits {
    /** Whether commits wait for a replica's acknowledgement. */
    boolean isSemiSynchronous();

    /** Prepares a connection that is about to ask for the log, so that the checks can tell it from a writer. */
    default void labelAsReader() {}

    CommitCheck commitCheck(LogView log);

    ReadableCheck readableCheck(LogView log);
}
