package dev.tailrace.domain.checkpoint;

import java.util.Set;

/**
 * Everything needed to resume, as named values: the position, table definitions, prepared XA transactions. Whoever
 * stores it need not understand it, and a change rewrites only the values concerned.
 */
public interface Checkpoint {
    Set<String> keys();

    /** The value under one of {@link #keys}. A store may read it only now. */
    byte[] get(String key);
}
