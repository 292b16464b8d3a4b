package dev.tailrace.domain.source;

import org.jspecify.annotations.Nullable;

/** What one server has beyond its version. The reading thread asks only once the binlog makes no sense without it. */
public interface Extensions {
    /** For files, which have no server to ask. */
    Extensions NONE = new Extensions() {};

    /** The character set of a collation that is newer than Tailrace, or the server's own; null if it has no such id. */
    default @Nullable String charsetOf(int collationId) {
        return null;
    }

    /** Whether it gives a table without a key one more BIGINT, which only its binlog shows, as Alibaba Cloud does. */
    default boolean hidesRowIds() {
        return false;
    }
}
