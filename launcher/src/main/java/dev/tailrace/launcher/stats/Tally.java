package dev.tailrace.launcher.stats;

import dev.tailrace.domain.usage.Share;
import java.util.Arrays;

/** Events, and bytes and rows by operation. */
@SuppressWarnings("EnumOrdinal") // Never stored.
final class Tally {
    private final long[] bytes = new long[Operation.ALL.size()];
    private final long[] rows = new long[Operation.ALL.size()];
    private long events;

    void add(Operation operation, Share share) {
        bytes[operation.ordinal()] += share.bytes();
        rows[operation.ordinal()] += share.rows();
        events += share.events();
    }

    void add(Tally other) {
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] += other.bytes[i];
            rows[i] += other.rows[i];
        }
        events += other.events;
    }

    Tally only(Operation operation) {
        Tally part = new Tally();
        part.bytes[operation.ordinal()] = bytes(operation);
        part.rows[operation.ordinal()] = rows(operation);
        return part;
    }

    long events() {
        return events;
    }

    long bytes() {
        return Arrays.stream(bytes).sum();
    }

    long bytes(Operation operation) {
        return bytes[operation.ordinal()];
    }

    long rows() {
        return Arrays.stream(rows).sum();
    }

    long rows(Operation operation) {
        return rows[operation.ordinal()];
    }
}
