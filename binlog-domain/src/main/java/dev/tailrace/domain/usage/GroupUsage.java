package dev.tailrace.domain.usage;

import dev.tailrace.domain.change.Transaction;
import java.util.List;

/**
 * The bytes of one event group, or of something between two.
 *
 * @param transaction between groups, only a place and a time; the time is 0 if none is known
 * @param seconds from the start of its first statement to its commit, as far as the log tells
 * @param xa names the XA transaction that it prepares or decides; otherwise empty
 */
public record GroupUsage(Kind kind, Transaction transaction, long seconds, String xa, List<Share> shares) {
    public enum Kind {
        TRANSACTION,
        XA_PREPARE,
        XA_VERDICT,
        /** A file's head or its end, or bytes that could not be read. */
        BETWEEN
    }

    public long bytes() {
        long bytes = 0;
        for (Share share : shares) {
            bytes += share.bytes();
        }
        return bytes;
    }

    public GroupUsage with(List<Share> others) {
        return new GroupUsage(kind, transaction, seconds, xa, others);
    }
}
