package dev.tailrace.schema.definition;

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
}
