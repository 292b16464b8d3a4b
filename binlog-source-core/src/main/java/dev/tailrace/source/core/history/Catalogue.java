package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.parser.StatementParser;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.schema.state.DatabaseState;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.TableState;
import dev.tailrace.schema.statement.Subject;
import dev.tailrace.source.core.server.Server;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a server says of its tables today.
 *
 * <p>Definitions come from SHOW CREATE TABLE rather than information_schema. It shows a table whole or not at all,
 * whatever the column grants. It also waits for the lock that DDL holds until it is both logged and visible, so the
 * answer never runs ahead of the log or behind it.
 */
final class Catalogue {
    private static final Set<String> NEVER_LOGGED = Set.of("information_schema", "performance_schema");
    private static final Set<String> SERVERS_OWN = Set.of("mysql", "sys");

    private final Set<String> databases = new LinkedHashSet<>();
    private final Set<TableName> refused = new LinkedHashSet<>();
    private final Set<TableName> cascading = new LinkedHashSet<>();
    private final Server server;
    private final Connection connection;
    private final TableFilter filter;
    private final NameRules naming;
    private boolean holding;

    Catalogue(Server server, TableFilter filter, NameRules naming) {
        this.server = server;
        this.connection = server.connection();
        this.filter = filter;
        this.naming = naming;
    }

    static NameRules naming(Server server) {
        return NameRules.of(server.dialect(), !"0".equals(server.connection().value("@@lower_case_table_names")));
    }

    FilePosition endOfLog() {
        return server.endOfLog();
    }

    /** Keeps DDL off these tables until {@link #release}, as any transaction does that has read them. Writes go on. */
    void hold(Set<Subject> subjects) {
        holding = true;
        connection.execute("START TRANSACTION");
        for (Subject subject : subjects) {
            TableName table = subject.tableName();
            try {
                if (table != null) {
                    connection.execute("SELECT 1 FROM " + Sql.table(table) + " LIMIT 0");
                }
            } catch (ServerErrorException e) {
                // It is gone or may not be read, which reading it will find too.
            }
        }
    }

    void release() {
        if (holding) {
            holding = false;
            connection.execute("ROLLBACK");
        }
    }

    /** Every database's charset, and the wanted tables and databases: null for all, filtered ones too. */
    Schema read(@Nullable Set<Subject> wanted) {
        Schema schema = new Schema(naming);
        List<Subject> everything = new ArrayList<>();
        for (List<@Nullable String> row :
                connection.query("SELECT SCHEMA_NAME, DEFAULT_CHARACTER_SET_NAME FROM information_schema.SCHEMATA")) {
            String database = requireNonNull(row.get(0));
            if (!NEVER_LOGGED.contains(database) && (!SERVERS_OWN.contains(database) || filter.admitsAnyIn(database))) {
                schema.put(database, new DatabaseState(CharacterSets.canonical(requireNonNull(row.get(1))), false));
                databases.add(database);
                everything.add(new Subject(database, null));
            }
        }
        List<TableName> tables = new ArrayList<>();
        for (Subject subject : wanted == null ? everything : wanted) {
            TableName table = subject.tableName();
            if (table == null) {
                readDatabase(subject.database(), schema);
            } else {
                tables.add(table);
            }
        }
        readTables(tables, schema);
        return schema;
    }

    /** The schema that was read, with what else the reading showed. */
    CatalogueScan scan(Schema schema) {
        return new CatalogueScan(schema, databases, refused, cascading);
    }

    private void readDatabase(String database, Schema schema) {
        try {
            List<TableName> tables = new ArrayList<>();
            for (List<@Nullable String> row : connection.query("SHOW FULL TABLES FROM " + Sql.identifier(database))) {
                TableName name = new TableName(database, requireNonNull(row.get(0)));
                if ("VIEW".equals(row.get(1))) {
                    schema.put(name, TableState.VIEW);
                } else {
                    tables.add(name);
                }
            }
            readTables(tables, schema);
            for (List<@Nullable String> row : connection.query("SHOW TRIGGERS FROM " + Sql.identifier(database))) {
                TableName name = new TableName(database, requireNonNull(row.get(2)));
                schema.put(name, schema.table(name).writingThrough());
            }
        } catch (ServerErrorException e) {
            // It has just been dropped, or we may not look into it. Either way its tables are not known.
            return;
        }
        schema.put(
                database,
                new DatabaseState(
                        schema.database(database).charset(), CatalogueScan.wouldSee(connection, database, null)));
    }

    private void readTables(List<TableName> names, Schema schema) {
        connection.queryEach(
                names,
                Catalogue::showCreate,
                (name, rows) -> define(name, requireNonNull(rows.get(0).get(1)), schema),
                (name, error) -> refused(name, error, schema));
        for (TableName name : names) {
            DeclaredTable table = schema.table(name).definition();
            try {
                if (table != null && table.hasMaskedLabels()) {
                    schema.put(name, TableState.of(new MaskedLabels(server, name, table).reveal()));
                }
            } catch (ServerErrorException e) {
                schema.drop(name);
                refused(name, e, schema);
            }
        }
    }

    /** What the answer to SHOW CREATE TABLE defines; null for a view, or if it is not understood. */
    static @Nullable DeclaredTable parse(TableName name, String create, Dialect server, NameRules naming) {
        Schema schema = new Schema(naming);
        applyCreate(name, create, server, schema);
        return schema.table(name).definition();
    }

    private static void applyCreate(TableName name, String create, Dialect server, Schema schema) {
        StatementParser.parse(create, Session.describing(server, name.database()))
                .applyTo(schema, "its entry in the catalogue");
    }

    private void define(TableName name, String create, Schema schema) {
        applyCreate(name, create, server.dialect(), schema);
        DeclaredTable table = schema.table(name).definition();
        for (ForeignKey key :
                table == null ? List.<ForeignKey>of() : table.details().foreignKeysOf(name)) {
            if (key.cascades() && filter.admits(name)) {
                cascading.add(name);
            }
        }
    }

    private void refused(TableName name, ServerErrorException error, Schema schema) {
        if (!error.meansAbsent()) {
            if (filter.admits(name) && error.isDenial()) {
                refused.add(name);
            }
            schema.markUnknown(name, "the server would not describe it (" + error.serverText() + ")");
        }
    }

    static String showCreate(TableName name) {
        return "SHOW CREATE TABLE " + Sql.table(name);
    }
}
