package dev.tailrace.engine.verify;

import java.util.List;

/**
 * A row on which the two sides disagree.
 *
 * @param key its key's values as the sink sees them, or all its values if it has none
 * @param rows how many such rows are missing or extra
 * @param columns those that differ
 */
public record Difference(Kind kind, String key, long rows, List<String> columns) {
    public enum Kind {
        /** The mirror lacks it. */
        MISSING,
        /** The source lacks it. */
        EXTRA,
        DIFFERENT
    }
}
