package dev.tailrace.source.mariadb;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.source.core.event.ByteReader;
import dev.tailrace.source.core.event.Event;
import dev.tailrace.source.core.link.Connection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An XA COMMIT reaches the storage engine only after it has moved the snapshot position. It is done once
 * {@code XA RECOVER}, which needs no privilege, has stopped listing its transaction.
 */
final class XaCommits {
    private static final int HAS_COMMIT_ID = 2;
    private static final int PREPARES = 64;
    private static final int COMPLETES = 128;
    private static final HexFormat HEX = HexFormat.of();

    /** Where each commit that may be under way starts, in the order of the log, by its XID in hexadecimal. */
    private final Map<String, FilePosition> underWay = new LinkedHashMap<>();

    void onGtid(Event event, FilePosition start) {
        ByteReader body = event.body();
        body.skip(Long.BYTES + Integer.BYTES);
        int flags = body.uint8();
        if ((flags & (PREPARES | COMPLETES)) == 0) {
            return;
        }
        body.skip(((flags & HAS_COMMIT_ID) == 0 ? 0 : Long.BYTES) + Integer.BYTES);
        int globalLength = body.uint8();
        int branchLength = body.uint8();
        String xid = HEX.formatHex(body.bytes(globalLength)) + "," + HEX.formatHex(body.bytes(branchLength));
        // An XID can be used again only after its commit, and would then be listed for another reason.
        underWay.remove(xid);
        if ((flags & COMPLETES) != 0) {
            underWay.put(xid, start);
        }
    }

    /** The position, or the start of an earlier commit that may be under way. */
    FilePosition limit(FilePosition position) {
        if (underWay.isEmpty()) {
            return position;
        }
        FilePosition first = underWay.values().iterator().next();
        return first.compareTo(position) < 0 ? first : position;
    }

    /** Asks the server, and returns whether any commit has finished. */
    boolean refresh(Connection connection) {
        Set<String> prepared = new HashSet<>();
        for (List<@Nullable String> row : connection.query("XA RECOVER FORMAT = 'SQL'")) {
            prepared.add(xid(requireNonNull(row.get(3)), Integer.parseInt(row.get(1)), Integer.parseInt(row.get(2))));
        }
        return underWay.keySet().retainAll(prepared);
    }

    /**
     * The server spells an XID as {@code 'ab','c',7} or {@code X'6162',X'63',7}, without the parts that are defaults.
     */
    static String xid(String spelled, int globalLength, int branchLength) {
        boolean hex = spelled.startsWith("X'");
        int opening = hex ? 2 : 1;
        int width = hex ? 2 : 1;
        int globalEnd = opening + width * globalLength;
        int branchStart = globalEnd + "',".length() + opening;
        String global = spelled.substring(opening, globalEnd);
        String branch = branchLength == 0 ? "" : spelled.substring(branchStart, branchStart + width * branchLength);
        return hex
                ? (global + "," + branch).toLowerCase(Locale.ROOT)
                : HEX.formatHex(global.getBytes(US_ASCII)) + "," + HEX.formatHex(branch.getBytes(US_ASCII));
    }
}
