package dev.tailrace.schema.definition;

import org.jspecify.annotations.Nullable;

/** What a definition needs to know of character sets. The empty name stands for one that is unknown. */
public final class CharacterSets {
    public static final String BINARY = "binary";

    private CharacterSets() {}

    public static String canonical(String name) {
        return name.equals("utf8") ? "utf8mb3" : name;
    }

    /** Empty for the collations that fit any character set, such as MariaDB's {@code uca1400_ai_ci}. */
    public static String ofCollation(String collation) {
        String prefix = collation.split("_", 2)[0];
        return prefix.startsWith("uca") || prefix.equals("default") ? "" : canonical(prefix);
    }

    /** The most bytes that a character takes; for an unknown character set, the most that any takes. */
    public static int maxBytes(String charset) {
        return switch (charset) {
            case "utf8mb4", "utf16", "utf16le", "utf32", "gb18030", "" -> 4;
            case "utf8mb3", "ujis", "eucjpms" -> 3;
            case "ucs2", "big5", "gbk", "gb2312", "euckr", "sjis", "cp932" -> 2;
            default -> 1;
        };
    }

    /** The collation that the catalogue means where it names only a character set. */
    public static String defaultCollation(String charset) {
        return switch (charset) {
            case BINARY -> BINARY;
            case "latin1", "dec8", "swe7" -> charset + "_swedish_ci";
            case "big5", "gbk", "gb2312", "gb18030" -> charset + "_chinese_ci";
            case "ujis", "sjis", "cp932", "eucjpms" -> charset + "_japanese_ci";
            case "euckr" -> "euckr_korean_ci";
            case "hp8" -> "hp8_english_ci";
            case "latin5" -> "latin5_turkish_ci";
            case "tis620" -> "tis620_thai_ci";
            default -> charset + "_general_ci";
        };
    }

    /** A collation's full name, or null if that is not known to be one of this character set. */
    public static @Nullable String collationOf(String charset, @Nullable String collation) {
        if (charset.equals(BINARY)) {
            return BINARY;
        }
        if (collation == null || charset.isEmpty()) {
            return null;
        }
        if (collation.startsWith("uca")) {
            return charset + "_" + collation;
        }
        int suffix = collation.indexOf('_');
        return suffix > 0 && ofCollation(collation).equals(charset) ? charset + collation.substring(suffix) : null;
    }
}
