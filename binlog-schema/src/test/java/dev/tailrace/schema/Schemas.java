package dev.tailrace.schema;

import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.parser.StatementParser;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Statement;
import java.util.Set;
import java.util.stream.Collectors;

/** Builds schemas from statements, and spells their tables in one line. */
public final class Schemas {
    public static final Dialect MYSQL = new Dialect(
            new ServerVersion(false, 80_402),
            Set.of(Trait.GENERATED_PRIMARY_KEYS, Trait.CONVERT_SIZES_TEXT_BY_OLD_COLUMN, Trait.FUNCTIONAL_KEYS));
    public static final Dialect MARIADB = new Dialect(
            new ServerVersion(true, 101_119),
            Set.of(
                    Trait.MARIADB_COMMENTS,
                    Trait.OTHER_SERVERS_SYNTAX,
                    Trait.JSON_IS_LONGTEXT,
                    Trait.CONVERTS_TO_DATABASE_DEFAULT,
                    Trait.OMITS_IDLE_CREATE,
                    Trait.LOGS_TEMPORARY_RENAMES,
                    Trait.HASHED_KEYS));

    private Schemas() {}

    public static Dialect dialectOf(ServerVersion version) {
        return version.mariaDb() ? MARIADB : MYSQL;
    }

    public static Statement parse(Dialect server, String sql) {
        return StatementParser.parse(
                sql, new Session(server, 0, "d", "latin1", true, (charset, text) -> true, Session.Provenance.LOG, 0));
    }

    /** The statements run in a new database {@code d}, whose charset is latin1. */
    public static Schema after(Dialect server, String... statements) {
        Schema schema = new Schema(NameRules.ofAnyServer(false));
        parse(server, "CREATE DATABASE d").applyTo(schema, "the start");
        apply(schema, server, statements);
        return schema;
    }

    public static void apply(Schema schema, Dialect server, String... statements) {
        for (String statement : statements) {
            parse(server, statement).applyTo(schema, statement);
        }
    }

    public static TableName name(String table) {
        return new TableName("d", table);
    }

    /** Such as {@code id INT UNSIGNED!, name CHAR(3) latin1 [id]}, where {@code !} is NOT NULL; or the doubt. */
    public static String spell(Schema schema, TableName name) {
        DeclaredTable declared = schema.table(name).definition();
        if (declared == null) {
            return "unknown: " + schema.table(name).unknownReason();
        }
        Table table = declared.visible(name);
        return table.columns().stream().map(Schemas::spell).collect(Collectors.joining(", "))
                + (table.primaryKey().isEmpty()
                        ? ""
                        : " " + table.primaryKey().stream().map(Column::name).toList());
    }

    private static String spell(Column column) {
        DataType type = column.type();
        return column.name() + " " + type.name()
                + (type.length() + type.scale() == 0
                        ? ""
                        : "(" + type.length() + (type.scale() == 0 ? "" : "," + type.scale()) + ")")
                + (type.labels().isEmpty() ? "" : type.labels())
                + (type.unsigned() ? " UNSIGNED" : "")
                + (type.charset().isEmpty() ? "" : " " + type.charset())
                + (column.nullable() ? "" : "!");
    }
}
