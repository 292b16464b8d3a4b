package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;

/** How to ask a server for its binlog. */
public sealed interface LogStart {
    record AtOffset(FilePosition position) implements LogStart {}

    record AfterGtids(GtidPosition gtids) implements LogStart {}
}
