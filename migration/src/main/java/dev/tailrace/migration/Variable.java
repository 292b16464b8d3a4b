package dev.tailrace.migration;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A value that a printed configuration takes from the environment.
 *
 * @param meaning tells the user what to set it to
 * @param secret the value, if the old settings have it; it is never printed
 */
public record Variable(
        String name, String meaning, @Nullable String secret) {

    /** For a value that the old settings do not have. */
    public static Variable lacking(String name, String meaning) {
        return new Variable(name, meaning, null);
    }

    static String nameFor(String key) {
        return key.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]+", "_");
    }

    @Override
    public String toString() {
        return name;
    }
}
