package dev.tailrace.format.value;

import dev.tailrace.domain.error.DecodeException;

/** The column types of a table map, by their codes. Several declared types can share one. */
public enum StorageType {
    TINY(1),
    SHORT(2),
    LONG(3),
    FLOAT(4),
    DOUBLE(5),
    OLD_TIMESTAMP(7),
    LONGLONG(8),
    INT24(9),
    DATE(10),
    OLD_TIME(11),
    OLD_DATETIME(12),
    YEAR(13),
    VARCHAR(15),
    BIT(16),
    TIMESTAMP(17),
    DATETIME(18),
    TIME(19),
    /** MySQL's hidden column behind a multi-valued index. */
    TYPED_ARRAY(20),
    COMPRESSED_BLOB(140),
    COMPRESSED_VARCHAR(141),
    VECTOR(242),
    JSON(245),
    DECIMAL(246),
    ENUM(247),
    SET(248),
    BLOB(252),
    CHAR(254),
    GEOMETRY(255);

    private static final int PRE_5_0_DECIMAL = 0;
    private static final int NEW_DATE = 14;

    final int code;

    StorageType(int code) {
        this.code = code;
    }

    public static StorageType of(int code) {
        for (StorageType type : values()) {
            if (type.code == code) {
                return type;
            }
        }
        if (code == NEW_DATE) {
            return DATE;
        }
        throw new DecodeException(
                code == PRE_5_0_DECIMAL
                        ? "A column has the DECIMAL format from before MySQL 5.0, whose width"
                                + " the log omits. Rebuild the table with ALTER TABLE ... FORCE."
                        : "The column type " + code
                                + " is unknown to this version of Tailrace. Upgrade, or exclude the table.");
    }

    public boolean isInteger() {
        return this == TINY || this == SHORT || this == INT24 || this == LONG || this == LONGLONG;
    }

    /** Text or binary data, which only the character set tells apart. */
    public boolean isString() {
        return this == CHAR || this == VARCHAR || this == BLOB || isCompressed();
    }

    public boolean isCompressed() {
        return this == COMPRESSED_BLOB || this == COMPRESSED_VARCHAR;
    }

    public boolean hasLabels() {
        return this == ENUM || this == SET;
    }

    /** The formats from before MySQL 5.6. MariaDB added fractions to them without saying so in the log. */
    public boolean isOldTemporal() {
        return this == OLD_TIME || this == OLD_DATETIME || this == OLD_TIMESTAMP;
    }
}
