package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** One flavour's questions about what it has logged and may not have committed yet. */
public interface Commits {
    /** Whether commits wait for a replica's acknowledgement. */
    boolean isSemiSynchronous();

    CommitCheck commitCheck(Supplier<FilePosition> endOfLog);

    /** To be asked until it is true: whether a SELECT would see every transaction before a place in the log. */
    BooleanSupplier readable(Position position, Supplier<FilePosition> endOfLog);
}
