package dev.tailrace.sql;

import dev.tailrace.domain.table.DataType;

/** How large a type's values can be. */
public final class Sizes {
    private Sizes() {}

    /** Of an integer, BIT or YEAR: the bits that hold all its values, with a sign. Otherwise 0. */
    public static int signedBits(DataType type) {
        int sign = type.unsigned() ? 1 : 0;
        return switch (type.name()) {
            case TINYINT -> 8 + sign;
            case SMALLINT -> 16 + sign;
            case MEDIUMINT -> 24 + sign;
            case INT -> 32 + sign;
            case BIGINT -> 64 + sign;
            case BIT -> type.length() + 1;
            case YEAR -> 13;
            default -> 0;
        };
    }

    /** Of a text or binary string: its most characters or bytes. Otherwise -1. */
    public static long length(DataType type) {
        return switch (type.name()) {
            case CHAR, VARCHAR, BINARY, VARBINARY -> type.length();
            case TINYTEXT, TINYBLOB -> 0xFF;
            case TEXT, BLOB -> 0xFFFF;
            case MEDIUMTEXT, MEDIUMBLOB -> 0xFF_FFFF;
            case LONGTEXT, LONGBLOB -> 0xFFFF_FFFFL;
            default -> -1;
        };
    }

    public static boolean isText(DataType type) {
        return length(type) >= 0 && !isBinary(type);
    }

    public static boolean isBinary(DataType type) {
        return switch (type.name()) {
            case BINARY, VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB -> true;
            default -> false;
        };
    }

    /** Whether it is a TEXT or a BLOB, of any size. */
    public static boolean isLargeObject(DataType type) {
        return switch (type.name()) {
            case CHAR, VARCHAR, BINARY, VARBINARY -> false;
            default -> length(type) >= 0;
        };
    }
}
