package dev.tailrace.source.core.flavour;

/** One flavour's questions about what it has logged and may not have committed yet. */
public interface Commits {
    /** Whether commits wait for a replica's acknowledgement. */
    boolean isSemiSynchronous();

    CommitCheck commitCheck(LogView log);

    ReadableCheck readableCheck(LogView log);
}
