package dev.tailrace.launcher.config;

import org.jspecify.annotations.Nullable;

/**
 * What a sink's settings know of the source for which the sink is made.
 *
 * @param name null for the single {@code source}
 * @param plainNames whether what is stored goes by the names that it has under the single {@code source}
 */
record SourceScope(@Nullable String name, boolean plainNames, boolean oneOfSeveral) {
    static final SourceScope SINGLE = new SourceScope(null, true, false);

    String qualify(String stored, String separator) {
        return plainNames ? stored : stored + separator + name;
    }
}
