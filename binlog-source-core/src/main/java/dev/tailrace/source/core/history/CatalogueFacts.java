package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFacts;
import dev.tailrace.domain.table.TableFacts.Storage;
import dev.tailrace.domain.table.TableFacts.Trigger;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Subject;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads {@link TableFacts}. */
public final class CatalogueFacts {
    private static final TableFilter EVERY_TABLE = new TableFilter() {
        @Override
        public boolean admits(TableName table) {
            return true;
        }

        @Override
        public boolean admitsAnyIn(String database) {
            return true;
        }
    };

    private CatalogueFacts() {}

    public static Map<TableName, TableFacts> of(ServerSettings settings, Set<TableName> tables) {
        Map<TableName, TableFacts> facts = new HashMap<>();
        try (ServerAccess access = new ServerAccess()) {
            Server server = access.connect(settings);
            List<Reference> keys = keysAround(tables, server);
            for (TableName table : tables) {
                Storage storage = storageOf(table, server.connection());
                if (storage != null) {
                    facts.put(
                            table,
                            new TableFacts(
                                    storage,
                                    triggersOf(table, server.connection()),
                                    keys.stream()
                                            .filter(key -> key.childName().equals(table))
                                            .map(Reference::key)
                                            .toList(),
                                    keys.stream()
                                            .filter(key -> key.key().parent().equals(table))
                                            .toList()));
                }
            }
        }
        return facts;
    }

    private static @Nullable Storage storageOf(TableName table, Connection connection) {
        List<List<@Nullable String>> rows =
                connection.query("SELECT TABLE_TYPE, TRANSACTIONS FROM information_schema.TABLES"
                        + " JOIN information_schema.ENGINES USING (ENGINE) WHERE TABLE_SCHEMA = "
                        + Sql.literal(table.database())
                        + " AND TABLE_NAME = " + Sql.literal(table.table()));
        if (rows.isEmpty()) {
            return null;
        }
        if ("SEQUENCE".equals(rows.get(0).get(0))) {
            return Storage.SEQUENCE;
        }
        return "YES".equals(rows.get(0).get(1)) ? Storage.TRANSACTIONAL : Storage.NOT_TRANSACTIONAL;
    }

    private static @Nullable List<Trigger> triggersOf(TableName table, Connection connection) {
        List<Trigger> triggers = connection
                .query(
                        "SELECT TRIGGER_NAME, EVENT_MANIPULATION FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = "
                                + Sql.literal(table.database()) + " AND EVENT_OBJECT_TABLE = "
                                + Sql.literal(table.table()))
                .stream()
                .map(row -> new Trigger(requireNonNull(row.get(0)), requireNonNull(row.get(1))))
                .toList();
        return triggers.isEmpty() && !HiddenTriggers.seesTriggers(table, connection) ? null : triggers;
    }

    /** The keys are read from the children's definitions, since MariaDB hides their actions from an account with only SELECT. */
    private static List<Reference> keysAround(Set<TableName> tables, Server server) {
        Set<Subject> wanted = new HashSet<>();
        for (List<@Nullable String> row : server.connection()
                .query("SELECT REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, TABLE_SCHEMA, TABLE_NAME"
                        + " FROM information_schema.KEY_COLUMN_USAGE WHERE REFERENCED_TABLE_NAME IS NOT NULL")) {
            if (tables.contains(nameAt(row, 0)) || tables.contains(nameAt(row, 2))) {
                wanted.add(Subject.of(nameAt(row, 2)));
            }
        }
        List<Reference> keys = new ArrayList<>();
        Schema schema = new Catalogue(server, EVERY_TABLE, Catalogue.naming(server)).read(wanted);
        for (Subject subject : wanted) {
            TableName name = requireNonNull(subject.tableName());
            DeclaredTable definition = schema.table(name).definition();
            if (definition != null) {
                Table child = definition.visible(name);
                for (ForeignKey key :
                        Objects.requireNonNullElse(child.details().foreignKeys(), List.<ForeignKey>of())) {
                    keys.add(new Reference(child, key));
                }
            }
        }
        return keys;
    }

    private static TableName nameAt(List<@Nullable String> row, int at) {
        return new TableName(requireNonNull(row.get(at)), requireNonNull(row.get(at + 1)));
    }
}
