package dev.tailrace.engine.condition;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;

/** The types whose values are compared alike. */
enum Family {
    EXACT("a number without quotes or an exponent"),
    APPROXIMATE("a number without quotes"),
    YEAR("a year of four digits without quotes, or 0"),
    DATE("a date such as '2027-01-31' or '2027-01-31 04:05:06.789'"),
    TIMESTAMP("a real date in UTC, such as '2027-01-31' or '2027-01-31 04:05:06.789', or '0000-00-00'"),
    TIME("a time such as '04:05:06.789', within 838 hours of zero and with no more decimals than the column"),
    TEXT("a string in single quotes"),
    /** ENUM and SET. */
    LABELS("a label in single quotes"),
    BYTES("bytes such as x'0aff', or a string in single quotes"),
    UUID("a UUID in single quotes, with its four hyphens"),
    INET4("an address such as '192.0.2.1'"),
    INET6("an address such as '2001:db8::1' or '::ffff:192.0.2.1'"),
    /** The server compares documents by rules of their own, so only their text is matched. */
    JSON("a string in single quotes"),
    OPAQUE("NULL");

    /** How its literals are written. */
    final String literal;

    Family(String literal) {
        this.literal = literal;
    }

    static Family of(Column column) {
        DataType type = column.type();
        return switch (type.name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, DECIMAL, BIT -> EXACT;
            case FLOAT, DOUBLE -> APPROXIMATE;
            case YEAR -> YEAR;
            case DATE, DATETIME -> DATE;
            case TIMESTAMP -> TIMESTAMP;
            case TIME -> TIME;
            case CHAR, VARCHAR, TINYTEXT, TEXT, MEDIUMTEXT, LONGTEXT -> TEXT;
            case BINARY, VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB -> BYTES;
            // An untyped table may lack the labels.
            case ENUM, SET -> type.labels().isEmpty() ? OPAQUE : LABELS;
            case UUID -> UUID;
            case INET4 -> INET4;
            case INET6 -> INET6;
            case JSON -> JSON;
            case POINT, GEOMETRY, VECTOR -> OPAQUE;
        };
    }

    /** The column and its type, to begin the reason of an error. */
    static String describe(Column column) {
        return "the " + column.type().name() + " column " + column.name();
    }

    /** The server sorts labels in one order and compares them in another, and shuffles the parts of a UUID. */
    boolean allows(Operator operator) {
        return switch (this) {
            case JSON, OPAQUE -> false;
            case LABELS, UUID -> operator.isEquality();
            default -> true;
        };
    }

    boolean allowsLike() {
        return isText() || this == BYTES || this == JSON;
    }

    boolean agreesWith(Family other) {
        return this == other || (isText() && other.isText());
    }

    /** What it allows, to end the reason of an error. */
    String remedy() {
        return switch (this) {
            case OPAQUE -> "Use IS NULL or IS NOT NULL.";
            case JSON -> "Use LIKE or IS NULL.";
            case LABELS, UUID -> "Use =, != or IN.";
            default -> "Use a comparison, IN or BETWEEN.";
        };
    }

    private boolean isText() {
        return this == TEXT || this == LABELS;
    }
}
