package dev.tailrace.source.mariadb;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An XA COMMIT reaches the storage engine only after the server has counted it as committed. It is done once
 * {@code XA RECOVER}, which needs no privilege, has stopped listing its transaction.
 */
final class XaRecover {
    private static final HexFormat HEX = HexFormat.of();

    private XaRecover() {}

    static Set<String> listed(Connection connection) {
        Set<String> xids = new HashSet<>();
        for (List<@Nullable String> row : connection.query("XA RECOVER FORMAT = 'SQL'")) {
            xids.add(xid(requireNonNull(row.get(3)), Integer.parseInt(row.get(1)), Integer.parseInt(row.get(2))));
        }
        return xids;
    }

    static String xid(byte[] global, byte[] branch) {
        return HEX.formatHex(global) + "," + HEX.formatHex(branch);
    }

    /** The server spells an XID as {@code 'ab','c',7} or {@code X'6162',X'63',7}, without the parts that are defaults. */
    static String xid(String spelled, int globalLength, int branchLength) {
        boolean hex = spelled.startsWith("X'");
        int opening = hex ? 2 : 1;
        int width = hex ? 2 : 1;
        int globalEnd = opening + width * globalLength;
        int branchStart = globalEnd + "',".length() + opening;
        String global = spelled.substring(opening, globalEnd);
        String branch = branchLength == 0 ? "" : spelled.substring(branchStart, branchStart + width * branchLength);
        return hex
                ? xid(HEX.parseHex(global), HEX.parseHex(branch))
                : xid(global.getBytes(US_ASCII), branch.getBytes(US_ASCII));
    }
}
