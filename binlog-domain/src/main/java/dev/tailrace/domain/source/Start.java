package dev.tailrace.domain.source;

import dev.tailrace.domain.position.FilePosition;
import java.time.Instant;

/** Where a sink without a checkpoint begins. */
public sealed interface Start {
    /** With the next transaction that commits. */
    record Latest() implements Start {}

    /** As {@link Latest}, with a copy of the tables' rows woven into the changes. */
    record Snapshot() implements Start {}

    /** With the oldest transaction that the server still has. */
    record Earliest() implements Start {}

    /** With every transaction that is not in this position. The text is in the server's own notation. */
    record AfterGtids(String gtids) implements Start {}

    /** With the transaction that starts at this offset. */
    record AtOffset(FilePosition position) implements Start {}

    /** With the first transaction committed at or after this time. */
    record AtTime(Instant time) implements Start {}
}
