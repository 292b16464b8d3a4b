package dev.tailrace.domain.checkpoint;

import dev.tailrace.domain.error.TailraceException;
import java.util.Set;

/**
 * Everything needed to resume, as named values: the position, table definitions, prepared XA transactions. Whoever
 * stores it need not understand it, and a change rewrites only the values concerned.
 */
public interface Checkpoint {
    Set<String> keys();

    /** The value under one of {@link #keys}. A store may read it only now. */
    byte[] get(String key);

    /** For a value whose format version the reader does not know. */
    static TailraceException unknownFormat(String key) {
        return new TailraceException("The checkpoint's entry " + key
                + " is in an unknown format. Run the release of Tailrace that wrote it, or a later one.");
    }
}
