package dev.tailrace.source.core.check;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Some tables, among which the entries of a filter are looked up. Thousands of exact names cost a look-up each. */
final class TableNames {
    private final Set<TableName> all;
    private @Nullable Map<String, Map<String, TableName>> inAnyCase;

    TableNames(Collection<TableName> tables) {
        all = new LinkedHashSet<>(tables);
    }

    /** The tables and views that the account can see. Asked for names alone, the server opens none of them. */
    static TableNames visibleOn(Connection connection) {
        return selected(connection, "TABLES");
    }

    /** @param from a table of information_schema, and any condition */
    static TableNames selected(Connection connection, String from) {
        List<TableName> tables = new ArrayList<>();
        for (List<@Nullable String> row :
                connection.query("SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema." + from)) {
            tables.add(new TableName(requireNonNull(row.get(0)), requireNonNull(row.get(1))));
        }
        return new TableNames(tables);
    }

    Set<TableName> all() {
        return all;
    }

    @Nullable
    TableName firstMatch(WantedTables entry) {
        TableName exact = entry.exactName();
        if (exact != null) {
            return all.contains(exact) ? exact : tablesIn(exact.database()).get(exact.table());
        }
        for (TableName table : all) {
            if (entry.matcher().admits(table)) {
                return table;
            }
        }
        return null;
    }

    /** The name with its database spelled as the server spells it. Patterns ignore case, but a GRANT does not. */
    TableName inKnownDatabase(TableName name) {
        Iterator<TableName> neighbours = tablesIn(name.database()).values().iterator();
        return neighbours.hasNext() ? new TableName(neighbours.next().database(), name.table()) : name;
    }

    private Map<String, TableName> tablesIn(String database) {
        if (inAnyCase == null) {
            inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (TableName table : all) {
                inAnyCase
                        .computeIfAbsent(table.database(), any -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER))
                        .put(table.table(), table);
            }
        }
        return inAnyCase.getOrDefault(database, Map.of());
    }
}
