package dev.tailrace.domain.source;

import dev.tailrace.domain.error.DecodeException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which server this is, from its {@code version} variable or from the head of a binlog file.
 *
 * @param number as in a versioned comment: 80402 for 8.4.2
 */
public record ServerVersion(boolean mariaDb, int number) {
    // MariaDB 10 puts "5.5.5-" in front of its version, for old replicas.
    private static final Pattern VERSION =
            Pattern.compile("(?:5\\.5\\.5-(?=\\d+\\.))?(\\d{1,3})\\.(\\d{1,2})\\.(\\d{1,2})");

    public static ServerVersion parse(String banner) {
        Matcher version = VERSION.matcher(banner);
        if (!version.lookingAt()) {
            throw new DecodeException("'" + banner + "' is not the version of a MySQL or MariaDB server.");
        }
        int number = 0;
        for (int part = 1; part <= 3; part++) {
            number = number * 100 + Integer.parseInt(version.group(part));
        }
        return new ServerVersion(banner.toLowerCase(Locale.ROOT).contains("mariadb"), number);
    }

    public boolean atLeast(int major, int minor, int patch) {
        return number >= major * 10_000 + minor * 100 + patch;
    }

    @Override
    public String toString() {
        return (mariaDb ? "MariaDB " : "MySQL ") + number / 10_000 + "." + number / 100 % 100 + "." + number % 100;
    }
}
