package dev.tailrace.source.core.snapshot;

import java.util.Locale;

/** Storage engines, by what a SELECT of their tables is sure to see. */
enum Engine {
    /** What was committed when its read view was opened. */
    INNODB,
    /** MyISAM and Aria: all that was logged when it got the table's lock, except inserts that run beside it. */
    CONCURRENT_INSERTS,
    /** What was committed at some moment before it sent its first row. */
    OTHER;

    static Engine named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "innodb" -> INNODB;
            case "myisam", "aria", "mrg_myisam" -> CONCURRENT_INSERTS;
            default -> OTHER;
        };
    }
}
