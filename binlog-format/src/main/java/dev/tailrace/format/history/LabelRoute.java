package dev.tailrace.format.history;

import static dev.tailrace.schema.definition.CharacterSets.BINARY;

import dev.tailrace.format.charset.Charsets;
import dev.tailrace.schema.definition.Labels;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * The character sets that a label passes on its way to a column. At each step the server turns what does not fit into
 * {@code ?}, and from {@code binary} it takes the bytes for those of the next.
 */
record LabelRoute(String client, String connection) implements BiPredicate<String, String> {
    private static final String UTF8 = "utf8mb4";

    /** For a statement that the server wrote. */
    static final LabelRoute DIRECT = new LabelRoute(UTF8, UTF8);

    /**
     * Whether the column gets the label as we read it, which for {@code binary} is as UTF-8.
     *
     * @param column its character set, or empty if unknown
     */
    @Override
    public boolean test(String column, String label) {
        String encoding = client.equals(BINARY) ? UTF8 : client;
        String from = client;
        for (String to : List.of(client, connection, column)) {
            if (to.isEmpty()) {
                return !from.equals(BINARY) || Labels.isAscii(label);
            }
            if (!to.equals(BINARY)) {
                if (!holds(to, label) || (from.equals(BINARY) && !sameBytes(encoding, to, label))) {
                    return false;
                }
                encoding = to;
            }
            from = to;
        }
        return !column.equals(BINARY) || sameBytes(encoding, UTF8, label);
    }

    private static boolean holds(String charset, String label) {
        return Labels.isAscii(label) || Charsets.holds(charset, label);
    }

    private static boolean sameBytes(String one, String other, String label) {
        return one.equals(other)
                || (one.startsWith("utf8") && other.startsWith("utf8"))
                || (Labels.isAscii(label) && Labels.extendsAscii(one) && Labels.extendsAscii(other));
    }
}
