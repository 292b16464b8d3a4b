package dev.tailrace.domain.source;

/** A way in which servers differ. Each flavour says which of its versions have it. */
public enum Trait {
    /** A rows event has a flag that says whether the cascades of its changes are logged too. */
    FLAGS_LOGGED_CASCADES,

    // SQL

    /** It runs comments that begin with {@code M!}, and passes over those for MySQL 5.7 and later. */
    MARIADB_COMMENTS,
    /** The modes ORACLE and MSSQL bring those servers' type names and quotes. */
    OTHER_SERVERS_SYNTAX,
    /** JSON is another name for LONGTEXT. */
    JSON_IS_LONGTEXT,
    /** It has VECTOR keys, and logs a VECTOR column as VARBINARY. */
    VECTORS,
    /** It can give a keyless table an invisible primary key. */
    GENERATED_PRIMARY_KEYS,
    /** Under CONVERT TO, a TEXT is sized by the column that it replaces. */
    CONVERT_SIZES_TEXT_BY_OLD_COLUMN,
    /** CONVERT TO CHARACTER SET DEFAULT means the default of the table's database, not of the session's. */
    CONVERTS_TO_DATABASE_DEFAULT,
    /** Names are compared by the letters of Unicode 14 rather than 3. */
    UNICODE_14_NAMES,
    /** A block outside any routine can declare a variable of a column's type. */
    ROW_TYPE_VARIABLES,
    /** It has FOR SHARE NOWAIT. */
    FOR_SHARE_NOWAIT,
    /** SELECT alone does not allow a shared lock. */
    LOCKING_READ_NEEDS_WRITE_PRIVILEGE,
    /** A RENAME that puts another table under a name moves that name's CREATE_TIME. */
    CREATE_TIME_FOLLOWS_NAME,

    // Logged statements

    /** It has built-in collations with ids from 1024 on. */
    HIGH_COLLATION_IDS,
    /** A statement's status variable 128 is its microseconds, where Percona XtraDB Cluster has a flag of one byte. */
    MICROSECONDS_IN_STATUS_128,
    /** A binlog file says whether its events have checksums. */
    CHECKSUMS,
    /** The binlog tells a client's DDL from a statement that the server wrote in its place. */
    MARKS_CLIENTS_DDL,
    /** A CREATE TABLE IF NOT EXISTS that did nothing is not logged. */
    OMITS_IDLE_CREATE,
    /** The RENAME of a temporary table is logged like that of any other. */
    LOGS_TEMPORARY_RENAMES,
    /** The flag for temporary tables is about the statement itself, not the stored program around it. */
    MARKS_OWN_TEMPORARY_USE,
    /** {@code explicit_defaults_for_timestamp} is logged as one of the session's option bits. */
    TIMESTAMP_DEFAULTS_AMONG_OPTIONS,

    // Logged rows

    /** A long unique key has a hidden BIGINT column for its hash. */
    HASHED_KEYS,
    /** A key on an expression has a hidden column of any type, which a row may lack. */
    FUNCTIONAL_KEYS,
    /** A table can keep its rows' earlier versions. */
    SYSTEM_VERSIONING,
    /** Updates and deletes may lack generated columns. 10.11 logs them and 11.8 does not. */
    OMITS_GENERATED_COLUMNS,
    /** Under {@code binlog_row_image = FULL_NODUP}, an after image has only the columns that the update set. */
    OMITS_UNCHANGED_COLUMNS,
    /** A time in the old format can have a fraction, of which the table map says nothing. */
    HIDES_OLD_FRACTIONS,
    /** INET4, INET6 and UUID are logged as BINARY. */
    OWN_TYPES_AS_BINARY,
    /** A column that is declared as utf8 may be utf8mb4. */
    UTF8_MAY_BE_UTF8MB4,
    /** Row metadata gives a character set to each GEOMETRY, where other servers give one to each VECTOR. */
    CHARSET_FOR_GEOMETRY,
    /** Row metadata gives YEAR a sign bit. */
    SIGN_FOR_YEAR,
    /** JSON shows a whole DOUBLE with a decimal point. */
    POINT_IN_WHOLE_DOUBLES
}
