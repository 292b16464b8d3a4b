package dev.tailrace.format.charset;

import dev.tailrace.domain.error.DecodeException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The log names a character set by the id of one of its collations. */
public final class Collations {
    /** MariaDB numbers a NO PAD collation this far above the one that pads. */
    private static final int NO_PAD = 1024;

    private static final @Nullable ServerCharset[] BY_ID = new ServerCharset[4096];

    static {
        for (ServerCharset charset : ServerCharset.values()) {
            for (String range : charset.collations.split(" ")) {
                String[] ends = range.split("-");
                Arrays.fill(BY_ID, Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1, charset);
            }
        }
        System.arraycopy(BY_ID, 0, BY_ID, NO_PAD, NO_PAD);
    }

    private Collations() {}

    /** The set's name, with {@code utf8} spelled {@code utf8mb3}. */
    public static String charsetOf(int collationId) {
        ServerCharset charset = collationId >= 0 && collationId < BY_ID.length ? BY_ID[collationId] : null;
        if (charset == null) {
            throw new DecodeException("The collation with id " + collationId
                    + " is unknown to this version of Tailrace, so its text cannot be"
                    + " decoded. Use one of the server's built-in collations.");
        }
        return charset.serverName;
    }
}
