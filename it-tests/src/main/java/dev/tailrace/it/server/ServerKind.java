package dev.tailrace.it.server;

import dev.tailrace.it.support.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The servers that the tests run on. {@link #toString} is the name that scripts and {@code -Dservers} take. */
public enum ServerKind {
    MARIADB_10_5("mariadb-10.5", "mariadb:10.5"),
    MARIADB("mariadb", "mariadb:10.11"),
    MARIADB_11_8("mariadb-11.8", "mariadb:11.8"),
    MYSQL_5_7("mysql-5.7", "mysql:5.7"),
    MYSQL_8_0("mysql-8.0", "mysql:8.0"),
    MYSQL_8_4("mysql-8.4", "mysql:8.4"),
    MYSQL_9("mysql-9", "mysql:9");

    private final String label;
    private final String image;

    ServerKind(String label, String image) {
        this.label = label;
        this.image = image;
    }

    public static ServerKind named(String name) {
        return Stream.of(values())
                .filter(kind -> kind.label.equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "Unknown server '" + name + "'; choose from " + List.of(values())));
    }

    public boolean isMariaDb() {
        return label.startsWith("mariadb");
    }

    /** Whether this is the given server, or a later version of the same flavour. */
    public boolean isAtLeast(ServerKind other) {
        return isMariaDb() == other.isMariaDb() && compareTo(other) >= 0;
    }

    /** The MySQL 5.7 build stops at TLS 1.1, which Java refuses, so tests reach it without TLS. */
    public boolean offersTls() {
        return this != MYSQL_5_7;
    }

    /** The folder that {@code scripts/get-server} fills, which it does now if it has not yet. */
    public Path localFolder() {
        return Path.of(Programs.run(Programs.inProject("scripts/get-server"), label));
    }

    String image() {
        return image;
    }

    @Override
    public String toString() {
        return label;
    }
}
