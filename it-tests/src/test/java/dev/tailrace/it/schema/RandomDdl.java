package dev.tailrace.it.schema;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.it.schema.CatalogueTable.Field;
import dev.tailrace.it.server.ServerKind;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Random DDL for the tables that exist, in as many spellings as the servers take. It does not predict what a statement
 * does, or even whether the server accepts it.
 */
final class RandomDdl {
    private static final String[] COLUMNS = {
        "a", "b", "c", "d", "e", "f", "g", "h", "A", "Bb", "first", "after", "period", "system", "charset", "`key`",
        "`c d`", "`x``y`", "naïve", "`a.b`", "1st", "sıra", "sira", "İl", "ς", "σ"
    };
    private static final String[] TABLES = {"t1", "t2", "t3", "t4", "t5", "T1", "`t 6`", "`t.7`", "`tä`"};
    private static final String[] CHARSETS = {"latin1", "utf8", "utf8mb4", "cp1251", "gbk", "ascii", "utf8mb4", "latin1"
    };
    private static final String[] NUMBERS =
            ("TINYINT;BOOL;INT1;SMALLINT(3);INT2;MEDIUMINT;MIDDLEINT;INT;INTEGER(11);INT4;BIGINT;INT8;DECIMAL;DEC(7);"
                            + "NUMERIC(12,3);FIXED(30, 10);FLOAT;FLOAT(30);FLOAT(10);FLOAT4;FLOAT8;DOUBLE PRECISION;REAL")
                    .split(";");
    private static final String[] TEXTS =
            ("CHAR;CHAR(9);CHARACTER(100);VARCHAR(12);CHAR VARYING(300);CHARACTER VARYING(70);VARCHAR(900);TINYTEXT;TEXT;TEXT(70);"
                            + "TEXT(20000);MEDIUMTEXT;LONG;LONG VARCHAR;LONGTEXT;VARCHAR(70000)")
                    .split(";");
    private static final String[] OTHERS =
            ("BIT;BIT(13);YEAR;DATE;TIME;TIME(3);DATETIME;DATETIME(6);TIMESTAMP;TIMESTAMP(2);NCHAR(5);NVARCHAR(8);"
                            + "NATIONAL CHAR VARYING(6);NCHAR VARCHAR(7);BINARY(16);BINARY;VARBINARY(9);TINYBLOB;BLOB;BLOB(200);BLOB(70000);LONG VARBINARY;JSON;POINT;SERIAL")
                    .split(";");

    private static final String UTF8_SESSION = "character_set_client = utf8mb4, character_set_connection = utf8mb4";

    private final Random random;
    private final ServerKind kind;
    private final List<String> databases;

    RandomDdl(Random random, ServerKind kind, List<String> databases) {
        this.random = random;
        this.kind = kind;
        this.databases = databases;
    }

    /** The session settings for the next statement. */
    String settings() {
        String mode = pick(
                "",
                "",
                "",
                "ANSI_QUOTES",
                "NO_BACKSLASH_ESCAPES",
                "REAL_AS_FLOAT",
                "ANSI",
                mariaDb("ORACLE"),
                mariaDb("MAXDB"));
        // The driver sends UTF-8 whatever the session says, and hangs up if it is told otherwise.
        return "SET session_track_system_variables = ''; SET " + characterSets() + ", sql_mode = '" + mode
                + "', explicit_defaults_for_timestamp = " + pick("ON", "ON", "OFF")
                + (kind.isAtLeast(ServerKind.MYSQL_8_0)
                        ? ", sql_generate_invisible_primary_key = " + pick("OFF", "OFF", "ON")
                        : "")
                + mariaDb(", system_versioning_alter_history = KEEP")
                + (kind.isAtLeast(ServerKind.MARIADB) ? ", binlog_alter_two_phase = " + pick("OFF", "OFF", "ON") : "");
    }

    private String characterSets() {
        return random.nextInt(5) > 0
                ? UTF8_SESSION
                : "character_set_client = " + pick("binary", "latin1", "gbk", "utf8mb4")
                        + ", character_set_connection = " + pick("binary", "latin1", "utf8mb3");
    }

    String next(List<CatalogueTable> tables, String settings) {
        String statement = tables.size() < 3 ? create() : about(pick(tables), pick(tables));
        if (hasTwoReadings(statement, settings)) {
            return next(tables, settings); // The history would have to ask the catalogue.
        }
        if (statement.contains("CONVERT")) {
            // The history would have to ask the catalogue about such labels, a second charset, or a TEXT that MySQL
            // changes.
            statement = statement.replace('ж', 'j').replace('é', 'e');
            boolean secondCharset = statement.matches("(?s).*[,`] (CHARACTER SET|DEFAULT CH|DEFAULT CO|COLLATE).*");
            if (secondCharset || (!kind.isMariaDb() && statement.matches("(?s).*(MODIFY|CHANGE).*"))) {
                return next(tables, settings);
            }
        }
        if (settings.contains("ANSI") && !statement.contains("``")) {
            statement = statement.replace('`', '"');
        }
        return pick("", "", "", "/* app:'x */ ", "-- why\n", "\n\t") + statement;
    }

    /** Older servers do not mark the CREATE that they write for a CREATE ... SELECT as their own. */
    private boolean hasTwoReadings(String statement, String settings) {
        boolean utf8 = settings.contains(UTF8_SESSION);
        if (statement.contains("SELECT") && (kind == ServerKind.MARIADB_10_5 || kind == ServerKind.MYSQL_5_7)) {
            return !utf8 || settings.contains("NO_BACKSLASH_ESCAPES");
        }
        return !utf8 && !US_ASCII.newEncoder().canEncode(statement);
    }

    private String about(CatalogueTable table, CatalogueTable other) {
        String name = table.qualifiedName();
        return switch (random.nextInt(33)) {
            case 0, 1, 2 -> create();
            case 3 -> createHead() + pick(" LIKE " + name, " (LIKE " + name + ")");
            case 4 -> createHead() + " " + pick("AS ", "") + "SELECT *, 'x' AS extra FROM " + name;
            case 5, 6 -> "DROP TABLE " + pick(name, "IF EXISTS " + tableName() + ", " + name);
            case 7 -> "RENAME TABLE " + name + " TO " + tableName();
            case 8 ->
                "RENAME TABLE %1$s TO parked, %2$s TO %1$s, parked TO %2$s".formatted(name, other.qualifiedName());
            case 9 -> "ALTER DATABASE " + pick(pick(databases), "") + " " + charsetOption();
            case 10 ->
                "CREATE " + pick("UNIQUE ", "") + "INDEX " + keyName() + " ON " + name + " (" + keyPart(table) + ")";
            case 11 -> "DROP INDEX " + pick(keyName(), "`PRIMARY`") + " ON " + name;
            case 12 -> pick("TRUNCATE ", "OPTIMIZE TABLE ", "ANALYZE TABLE ") + name;
            case 13 -> kind.isMariaDb() ? renameTemporaryTo(name) : create();
            default -> "ALTER TABLE " + name + " " + several(4, () -> clause(table), ", ");
        };
    }

    /** MariaDB logs the RENAME alone, as if it replaced the real table. */
    private static String renameTemporaryTo(String hidden) {
        return "CREATE TEMPORARY TABLE scratch (x INT); RENAME TABLE scratch TO %1$s; DROP TEMPORARY TABLE %1$s"
                .formatted(hidden);
    }

    /** MariaDB 10.5 logs a CREATE OR REPLACE that fails, which leaves its table unknown. */
    private String createHead() {
        return pick(
                        "CREATE TABLE ",
                        "create table if not exists ",
                        "CREATE " + (kind.isAtLeast(ServerKind.MARIADB) ? "OR REPLACE " : "") + "/* t */ TABLE ")
                + tableName();
    }

    private String create() {
        String columns = several(6, () -> pick(COLUMNS) + " " + column(), ",\n");
        String extra = pick(
                "",
                "",
                ", k1 INT, k2 CHAR(4), CONSTRAINT pk PRIMARY KEY (K2, k1)",
                ", k TEXT, " + mariaDb("UNIQUE (k), ") + "KEY (k(5))",
                ", k INT, CHECK (k <> 77 OR ',' = ')')",
                kind.isAtLeast(ServerKind.MYSQL_8_0) ? ", k INT, KEY ((k MOD 3), (k MOD 5))" : "",
                mariaDb(", s TIMESTAMP(6) AS ROW START, z TIMESTAMP(6) AS ROW END, PERIOD FOR SYSTEM_TIME (s, z)"));
        String options = pick(
                "",
                "",
                charsetOption(),
                "CHARSET binary",
                "ENGINE=InnoDB COMMENT='CHARSET gbk'",
                "/*!50100 " + charsetOption() + " */",
                "/*!99999 CHARSET gbk */",
                mariaDb("WITH SYSTEM VERSIONING"),
                mariaDb("ENGINE MyISAM"),
                "/*M!100100 CHARSET cp1251 */");
        return createHead() + " (" + columns + extra + ") "
                + (extra.contains("ROW END") ? "WITH SYSTEM VERSIONING" : options);
    }

    private String clause(CatalogueTable table) {
        String existing = existing(table);
        String ifExists = mariaDb(pick("", "", "IF EXISTS "));
        String target = ifExists.isEmpty() ? existing : pick(existing, pick(COLUMNS));
        return switch (random.nextInt(22)) {
            case 0, 1, 2, 3 ->
                "ADD " + pick("COLUMN ", "") + mariaDb(pick("", "IF NOT EXISTS ")) + pick(COLUMNS) + " " + column()
                        + place(table);
            case 4 -> "ADD (" + several(3, () -> pick(COLUMNS) + " " + column(), ", ") + ")";
            case 5, 6, 7 -> "DROP " + pick("COLUMN ", "") + ifExists + target;
            case 8, 9 -> "MODIFY " + pick("COLUMN ", "") + ifExists + target + " " + column() + place(table);
            case 10, 11 -> "CHANGE " + ifExists + target + " " + pick(COLUMNS) + " " + column() + place(table);
            case 12 ->
                "CHANGE %1$s %2$s %3$s, CHANGE %2$s %1$s %4$s".formatted(existing, existing(table), column(), column());
            case 13 -> "RENAME COLUMN " + ifExists + target + " TO " + pick(COLUMNS);
            case 14 -> pick("DROP PRIMARY KEY", "ADD PRIMARY KEY (" + several(2, () -> existing(table), ", ") + ")");
            case 15 ->
                "ADD " + pick("UNIQUE ", "KEY ", "CONSTRAINT UNIQUE KEY ") + pick("", keyName()) + " (" + keyPart(table)
                        + ")" + pick("", " USING HASH");
            case 16 -> pick("DROP KEY " + keyName(), "RENAME INDEX " + keyName() + " TO " + keyName());
            case 17 -> charsetOption();
            case 18 ->
                labelsSurviveConversion(table)
                        ? "CONVERT TO CHARACTER SET "
                                + pick(
                                        pick(CHARSETS),
                                        kind.isAtLeast(ServerKind.MARIADB) ? "DEFAULT" : pick(CHARSETS),
                                        "binary")
                        : "FORCE";
            // When it also copies a table whose name needs escaping on disk, MariaDB 10.11.19 leaves the old one
            // behind.
            case 19 ->
                kind.isMariaDb() && !table.name().matches("\\w+")
                        ? "FORCE"
                        : "RENAME " + pick("TO ", "AS ", "") + tableName();
            case 20 -> kind.isMariaDb() ? pick("ADD SYSTEM VERSIONING", "DROP SYSTEM VERSIONING") : "ALGORITHM=COPY";
            default ->
                pick(
                        "ENGINE InnoDB",
                        "COMMENT 'DROP a, ADD b'",
                        "ALTER " + existing + pick(" DROP DEFAULT", " SET VISIBLE"),
                        "ROW_FORMAT=DYNAMIC AUTO_INCREMENT=5",
                        "LOCK=SHARED");
        };
    }

    /** CONVERT TO garbles other labels, and the history then has to ask the catalogue. */
    private static boolean labelsSurviveConversion(CatalogueTable table) {
        return table.fields().stream()
                .filter(field -> !field.labels().isEmpty())
                .allMatch(
                        field -> US_ASCII.newEncoder().canEncode(field.labels().toString()));
    }

    private String column() {
        String type = switch (random.nextInt(12)) {
            case 0, 1, 2 -> pick(NUMBERS) + pick("", "", " UNSIGNED", " SIGNED", " ZEROFILL");
            case 3, 4 -> pick(TEXTS);
            case 5, 6 ->
                pick(TEXTS)
                        + pick(
                                " CHARACTER SET " + pick(CHARSETS),
                                " CHARSET 'utf16'",
                                " COLLATE latin1_bin",
                                " BINARY",
                                " ASCII",
                                " UNICODE",
                                " BYTE",
                                " CHARSET binary");
            case 7 ->
                pick("ENUM", "SET")
                        + pick(
                                "('x','y ','it''s')",
                                "('p', 'q\\\\r', ')')",
                                "('é','ж') CHARSET utf8mb4",
                                "('ж','z') CHARSET cp1251");
            case 8 ->
                kind.isMariaDb()
                        ? pick(
                                "UUID",
                                "INET6",
                                "TEXT COMPRESSED",
                                "VARCHAR2(9)",
                                "NUMBER(5,1)",
                                "CLOB",
                                "RAW(3)",
                                "mariadb_schema.date")
                        : pick(NUMBERS);
            default -> pick(OTHERS);
        };
        return type
                + pick(
                        "",
                        "",
                        "",
                        "",
                        "",
                        " NOT NULL",
                        " NULL",
                        " DEFAULT NULL",
                        " COMMENT 'NOT NULL, FIRST'",
                        " /* NOT NULL */",
                        " /*!50100 NOT NULL */",
                        " PRIMARY KEY",
                        " UNIQUE KEY",
                        " INVISIBLE",
                        type.contains("INT")
                                ? pick(
                                        generated(" AS (7) VIRTUAL"),
                                        generated(" GENERATED ALWAYS AS (1 + (2)) STORED"),
                                        " AUTO_INCREMENT KEY")
                                : "");
    }

    /** MariaDB 11.8 leaves such a column out of the row that it logs for a DELETE. */
    private String generated(String expression) {
        return kind == ServerKind.MARIADB_11_8 ? "" : expression;
    }

    private String place(CatalogueTable table) {
        return pick("", "", " FIRST", " AFTER " + existing(table), " AFTER " + pick(existing(table), pick(COLUMNS)));
    }

    private String keyPart(CatalogueTable table) {
        return kind.isAtLeast(ServerKind.MYSQL_8_0) && random.nextBoolean()
                ? "(" + existing(table) + " IS NULL)"
                : existing(table);
    }

    private String existing(CatalogueTable table) {
        Field field = pick(table.fields());
        return CatalogueTable.quote(random.nextInt(5) == 0 ? field.name().toUpperCase(Locale.ROOT) : field.name());
    }

    private String charsetOption() {
        return pick(
                "CHARACTER SET " + pick(CHARSETS),
                "DEFAULT CHARSET=" + pick(CHARSETS),
                "COLLATE utf8mb4_bin",
                "DEFAULT COLLATE = latin1_german1_ci");
    }

    private String tableName() {
        return pick("", pick(databases) + ".") + pick(TABLES);
    }

    private String keyName() {
        return "i" + random.nextInt(3);
    }

    private String mariaDb(String text) {
        return kind.isMariaDb() ? text : "";
    }

    private String several(int most, Supplier<String> item, String separator) {
        return Stream.generate(item).limit(1 + random.nextInt(most)).collect(Collectors.joining(separator));
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
