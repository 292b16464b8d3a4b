package dev.tailrace.schema.definition;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.schema.sql.NotUnderstoodException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** Where the labels of an ENUM or SET are not what a statement spells. */
public final class Labels {
    /** Stands for a masked character. Unicode keeps this code point for such uses, so no real label has it. */
    private static final char UNREVEALED = '\uFFFF';

    private Labels() {}

    /**
     * The labels as the server stores them, without trailing spaces.
     *
     * @param holds whether a label reaches a column of a character set as it is spelled
     */
    public static DataType stored(DataType type, BiPredicate<String, String> holds) {
        List<String> labels = new ArrayList<>();
        for (String label : type.labels()) {
            if (label.indexOf('\uFFFD') >= 0 || !holds.test(type.charset(), label)) {
                throw new NotUnderstoodException(
                        "a label does not fit the character set of its column or of the session");
            }
            int end = label.length();
            while (end > 0 && label.charAt(end - 1) == ' ' && !type.charset().equals(CharacterSets.BINARY)) {
                end--;
            }
            labels.add(label.substring(0, end));
        }
        return labels.isEmpty() ? type : replaced(type, labels);
    }

    /** CONVERT TO keeps the bytes of a label and changes only how they are read. */
    static void requireSameIn(String charset, DataType type) {
        for (String label : type.charset().equals(charset) ? List.<String>of() : type.labels()) {
            boolean widened = type.charset().equals("utf8mb3") && charset.equals("utf8mb4");
            if (!widened && !(isAscii(label) && extendsAscii(charset) && extendsAscii(type.charset()))) {
                throw new NotUnderstoodException("it makes the server read a label's bytes in another character set");
            }
        }
    }

    /** The labels in which a {@code ?}, if it comes from the catalogue, may stand for what utf8mb3 cannot hold. */
    public static List<Integer> masked(DataType type) {
        List<Integer> masked = new ArrayList<>();
        boolean wide =
                CharacterSets.maxBytes(type.charset()) == 4 || type.charset().equals(CharacterSets.BINARY);
        for (int i = 0; wide && i < type.labels().size(); i++) {
            if (type.labels().get(i).contains("?")) {
                masked.add(i);
            }
        }
        return masked;
    }

    /** What holds the place of a masked label that the server would not reveal. No value may be read as it. */
    public static String unrevealed(String masked) {
        return masked.replace('?', UNREVEALED);
    }

    public static boolean isUnrevealed(String label) {
        return label.indexOf(UNREVEALED) >= 0;
    }

    /** The label as the catalogue showed it. */
    public static String asMasked(String unrevealed) {
        return unrevealed.replace(UNREVEALED, '?');
    }

    public static boolean anyUnrevealed(Table table) {
        for (Column column : table.columns()) {
            if (anyUnrevealed(column.type())) {
                return true;
            }
        }
        return false;
    }

    public static boolean anyUnrevealed(DataType type) {
        for (String label : type.labels()) {
            if (isUnrevealed(label)) {
                return true;
            }
        }
        return false;
    }

    public static DataType replaced(DataType type, List<String> labels) {
        return new DataType(type.name(), type.length(), type.scale(), type.unsigned(), type.charset(), labels);
    }

    public static boolean extendsAscii(String charset) {
        return !Set.of("ucs2", "utf16", "utf16le", "utf32", "swe7").contains(charset);
    }

    public static boolean isAscii(String label) {
        return label.chars().allMatch(c -> c < 0x80);
    }
}
