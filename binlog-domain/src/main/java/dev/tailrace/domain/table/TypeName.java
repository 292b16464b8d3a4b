package dev.tailrace.domain.table;

/** The kinds of column, with aliases resolved: BOOL is TINYINT, and MariaDB's JSON is LONGTEXT. */
public enum TypeName {
    TINYINT,
    SMALLINT,
    MEDIUMINT,
    INT,
    BIGINT,
    DECIMAL,
    FLOAT,
    DOUBLE,
    BIT,
    YEAR,
    DATE,
    TIME,
    DATETIME,
    TIMESTAMP,
    CHAR,
    VARCHAR,
    TINYTEXT,
    TEXT,
    MEDIUMTEXT,
    LONGTEXT,
    BINARY,
    VARBINARY,
    TINYBLOB,
    BLOB,
    MEDIUMBLOB,
    LONGBLOB,
    ENUM,
    SET,
    JSON,
    POINT,
    /** Any other spatial type, and a POINT whose table's definition is unknown. */
    GEOMETRY,
    VECTOR,
    UUID,
    INET4,
    INET6;

    public boolean isInteger() {
        return this == TINYINT || this == SMALLINT || this == MEDIUMINT || this == INT || this == BIGINT;
    }

    public boolean isSpatial() {
        return this == POINT || this == GEOMETRY;
    }
}
