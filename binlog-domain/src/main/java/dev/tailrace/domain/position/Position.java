package dev.tailrace.domain.position;

import org.jspecify.annotations.Nullable;

/**
 * A boundary between two transactions, from which reading can resume.
 *
 * @param gtids everything before the boundary; null where the server does not write GTIDs
 * @param file the same boundary in the log of {@code server}
 * @param server the identity of the server that {@code file} belongs to; empty when reading files
 */
public record Position(@Nullable GtidPosition gtids, FilePosition file, String server) {
    /** Whether it is known to be at or past the other, by their offsets on one server or by their GTIDs. */
    public boolean hasReached(Position other) {
        boolean byOffset = server.equals(other.server) && file.compareTo(other.file) >= 0;
        return byOffset || (gtids != null && other.gtids != null && gtids.containsAll(other.gtids));
    }

    @Override
    public String toString() {
        return gtids == null || gtids.isEmpty() ? file.toString() : gtids + " (" + file + ")";
    }
}
