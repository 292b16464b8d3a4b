package dev.tailrace.schema.parser;

import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.sql.SqlMode;
import dev.tailrace.schema.sql.Token;
import dev.tailrace.schema.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A column's type, with aliases resolved. What follows it, such as UNSIGNED, is left to {@link ColumnParser}. */
final class TypeParser {
    private static final String NATIONAL = "utf8mb3";
    private static final int MAX_FLOAT_PRECISION = 24;
    private static final int DEFAULT_DIMENSIONS = 2048;

    /** @param characters the length given to a TEXT or BLOB, or 0 */
    record Parsed(DataType type, long characters) {}

    private final Tokens tokens;
    private final Session session;
    private boolean oracle;
    private boolean maxDb;

    TypeParser(Tokens tokens) {
        this.tokens = tokens;
        this.session = tokens.session();
        this.oracle = session.server().has(Trait.OTHER_SERVERS_SYNTAX) && session.has(SqlMode.ORACLE);
        this.maxDb = session.has(SqlMode.MAXDB);
    }

    Parsed parse() {
        String word = typeWord();
        return switch (word) {
            case "TEXT" -> new Parsed(DataType.of(TypeName.TEXT), argument(0));
            case "BLOB" -> blob();
            default -> new Parsed(type(word), 0);
        };
    }

    /** MariaDB lets a type name its dialect, as in {@code mariadb_schema.date}. */
    private String typeWord() {
        String word = tokens.name().toUpperCase(Locale.ROOT);
        if (!tokens.accept(".")) {
            return word;
        }
        oracle = word.equals("ORACLE_SCHEMA");
        maxDb = word.equals("MAXDB_SCHEMA");
        return tokens.name().toUpperCase(Locale.ROOT);
    }

    private Parsed blob() {
        if (oracle && !tokens.at("(")) {
            return new Parsed(DataType.of(TypeName.LONGBLOB), 0);
        }
        return new Parsed(text(TypeName.TEXT, 0, CharacterSets.BINARY), argument(0));
    }

    private DataType type(String word) {
        return switch (word) {
            case "TINYINT", "INT1", "BOOL", "BOOLEAN" -> plain(TypeName.TINYINT);
            case "SMALLINT", "INT2" -> plain(TypeName.SMALLINT);
            case "MEDIUMINT", "INT3", "MIDDLEINT" -> plain(TypeName.MEDIUMINT);
            case "INT", "INTEGER", "INT4" -> plain(TypeName.INT);
            case "BIGINT", "INT8" -> plain(TypeName.BIGINT);
            case "DECIMAL", "DEC", "NUMERIC", "FIXED" -> decimal();
            case "NUMBER" -> tokens.at("(") ? decimal() : plain(TypeName.DOUBLE);
            case "FLOAT", "FLOAT4" -> floatingPoint();
            case "DOUBLE", "FLOAT8" -> {
                tokens.accept("PRECISION");
                yield plain(TypeName.DOUBLE);
            }
            case "REAL" -> plain(session.has(SqlMode.REAL_AS_FLOAT) ? TypeName.FLOAT : TypeName.DOUBLE);
            case "BIT" -> text(TypeName.BIT, Math.max(1, argument(1)), "");
            case "YEAR", "SQL_TSI_YEAR" -> plain(TypeName.YEAR);
            case "DATE" -> plain(oracle ? TypeName.DATETIME : TypeName.DATE);
            case "TIME" -> temporal(TypeName.TIME);
            case "DATETIME" -> temporal(TypeName.DATETIME);
            case "TIMESTAMP" -> temporal(maxDb ? TypeName.DATETIME : TypeName.TIMESTAMP);
            case "CHAR", "CHARACTER" -> characters(tokens.accept("VARYING"), "");
            case "VARCHAR", "VARCHARACTER", "VARCHAR2" -> characters(true, "");
            case "NCHAR" -> characters(tokens.acceptAny("VARYING", "VARCHAR", "VARCHARACTER"), NATIONAL);
            case "NVARCHAR" -> characters(true, NATIONAL);
            case "NATIONAL" ->
                characters(tokens.next().keyword().startsWith("VAR") || tokens.accept("VARYING"), NATIONAL);
            case "BINARY" -> characters(false, CharacterSets.BINARY);
            case "VARBINARY", "RAW" -> characters(true, CharacterSets.BINARY);
            case "LONG" -> longType();
            case "CLOB", "XMLTYPE" -> plain(TypeName.LONGTEXT);
            case "ENUM", "SET" -> new DataType(TypeName.valueOf(word), 0, 0, false, "", labels());
            case "JSON" ->
                session.server().has(Trait.JSON_IS_LONGTEXT)
                        ? text(TypeName.LONGTEXT, 0, "utf8mb4")
                        : plain(TypeName.JSON);
            case "VECTOR" -> text(TypeName.VECTOR, argument(DEFAULT_DIMENSIONS), "");
            case "POINT" -> plain(TypeName.POINT);
            case "GEOMETRY",
                    "LINESTRING",
                    "POLYGON",
                    "MULTIPOINT",
                    "MULTILINESTRING",
                    "MULTIPOLYGON",
                    "GEOMETRYCOLLECTION",
                    "GEOMCOLLECTION" -> plain(TypeName.GEOMETRY);
            case "TINYTEXT", "MEDIUMTEXT", "LONGTEXT", "TINYBLOB", "MEDIUMBLOB", "LONGBLOB", "UUID", "INET4", "INET6" ->
                plain(TypeName.valueOf(word));
            default -> throw new NotUnderstoodException("the type " + word + " is new to Tailrace");
        };
    }

    /** A type whose arguments, such as a display width, do not bear on its values. */
    private DataType plain(TypeName name) {
        if (tokens.at("(")) {
            tokens.skip();
        }
        return DataType.of(name);
    }

    private DataType decimal() {
        long digits = 0;
        long scale = 0;
        if (tokens.accept("(")) {
            digits = tokens.number();
            scale = tokens.accept(",") ? tokens.number() : 0;
            tokens.expect(")");
        }
        return new DataType(TypeName.DECIMAL, digits == 0 ? 10 : (int) digits, (int) scale, false, "", List.of());
    }

    private DataType floatingPoint() {
        boolean wide = tokens.at("(") && tokens.peek(2).is(")") && argument(0) > MAX_FLOAT_PRECISION;
        return plain(wide ? TypeName.DOUBLE : TypeName.FLOAT);
    }

    private DataType temporal(TypeName name) {
        return new DataType(name, 0, (int) argument(0), false, "", List.of());
    }

    private DataType characters(boolean varying, String charset) {
        return text(varying ? TypeName.VARCHAR : TypeName.CHAR, argument(1), charset);
    }

    private DataType longType() {
        if (tokens.accept("VARBINARY")) {
            return DataType.of(TypeName.MEDIUMBLOB);
        }
        if (!tokens.accept("CHAR", "VARYING") && !tokens.accept("CHARACTER", "VARYING")) {
            tokens.acceptAny("VARCHAR", "VARCHARACTER");
        }
        return DataType.of(TypeName.MEDIUMTEXT);
    }

    private List<String> labels() {
        List<String> labels = new ArrayList<>();
        tokens.expect("(");
        do {
            labels.add(label());
        } while (tokens.accept(","));
        tokens.expect(")");
        return labels;
    }

    /** A label written in hexadecimal or binary is in the column's own charset, which is not settled yet. */
    private String label() {
        if (tokens.peek().kind() != Token.Kind.STRING) {
            throw new NotUnderstoodException("a label is written as bytes");
        }
        return tokens.next().text();
    }

    private long argument(long otherwise) {
        if (!tokens.accept("(")) {
            return otherwise;
        }
        long value = tokens.number();
        tokens.skipItem();
        tokens.expect(")");
        return value;
    }

    private static DataType text(TypeName name, long length, String charset) {
        return new DataType(name, (int) Math.min(length, Integer.MAX_VALUE), 0, false, charset, List.of());
    }
}
