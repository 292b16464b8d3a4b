package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.table.TypeName;

/** The ways in which the binary protocol sends a value. */
enum WireType {
    INT8(1),
    INT16(2),
    INT32(4),
    INT64(8),
    FLOAT(4),
    DOUBLE(8),
    DECIMAL(0),
    DATE(0),
    TIME(0),
    DATETIME(0),
    TIMESTAMP(0),
    STRING(0);

    /** 0 if each value comes after its length. */
    final int width;

    WireType(int width) {
        this.width = width;
    }

    static WireType of(int code) {
        return switch (code) {
            case 1 -> INT8;
            case 2, 13 -> INT16;
            case 3, 9 -> INT32;
            case 8 -> INT64;
            case 4 -> FLOAT;
            case 5 -> DOUBLE;
            case 246 -> DECIMAL;
            case 10, 14 -> DATE;
            case 11 -> TIME;
            case 12 -> DATETIME;
            case 7 -> TIMESTAMP;
            default -> STRING;
        };
    }

    boolean carries(TypeName type) {
        return switch (type) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, YEAR, BIT, ENUM, SET ->
                this == INT8 || this == INT16 || this == INT32 || this == INT64;
            case FLOAT, DOUBLE, DECIMAL, DATE, TIME, DATETIME, TIMESTAMP -> name().equals(type.name());
            default -> this == STRING;
        };
    }
}
