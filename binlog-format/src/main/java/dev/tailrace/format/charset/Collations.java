package dev.tailrace.format.charset;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Trait;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The log names a character set by the id of one of its collations. */
public final class Collations {
    /** MySQL leaves the ids from here on to its users, and MariaDB has taken some of them. */
    private static final int FIRST_HIGH_ID = 1024;

    private static final @Nullable ServerCharset[] BY_ID = new ServerCharset[4096];

    static {
        for (ServerCharset charset : ServerCharset.values()) {
            for (String range : charset.collations.split(" ")) {
                String[] ends = range.split("-");
                Arrays.fill(BY_ID, Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1, charset);
            }
        }
    }

    private Collations() {}

    /** The set's name, with {@code utf8} spelled {@code utf8mb3}. */
    public static String charsetOf(int collationId, Dialect server) {
        int builtIn = server.has(Trait.HIGH_COLLATION_IDS) ? BY_ID.length : FIRST_HIGH_ID;
        ServerCharset charset = collationId >= 0 && collationId < builtIn ? BY_ID[collationId] : null;
        if (charset != null) {
            return charset.serverName;
        }
        String learned = server.extensions().charsetOf(collationId);
        if (learned == null) {
            throw new DecodeException("The collation with id " + collationId + " is unknown, so its text cannot be"
                    + " decoded. Read this binlog through a server that has the collation, and not from a file.");
        }
        return ServerCharset.named(learned).serverName;
    }
}
