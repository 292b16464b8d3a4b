package dev.tailrace.engine.filter;

import dev.tailrace.domain.table.MatchCase;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Patterns by the names in them, so that a list of thousands need not be walked for each of thousands of tables. */
final class PatternIndex {
    private final List<NamePattern> all;
    private final Map<String, Set<String>> namedTables;
    private final Map<String, List<NamePattern>> inNamedDatabase;
    private final List<NamePattern> inAnyDatabase = new ArrayList<>();

    PatternIndex(List<NamePattern> patterns, MatchCase order) {
        all = patterns.stream().map(pattern -> pattern.with(order)).toList();
        namedTables = new TreeMap<>(order);
        inNamedDatabase = new TreeMap<>(order);
        for (NamePattern pattern : all) {
            String database = pattern.database().literal();
            String table = pattern.table().literal();

            if (database == null) {
                inAnyDatabase.add(pattern);
            } else if (table == null) {
                inNamedDatabase
                        .computeIfAbsent(database, any -> new ArrayList<>())
                        .add(pattern);
            } else {
                namedTables
                        .computeIfAbsent(database, any -> new TreeSet<>(order))
                        .add(table);
            }
        }
    }

    List<NamePattern> all() {
        return all;
    }

    /** Whether a pattern without wildcards names it. */
    boolean names(TableName table) {
        return namedTables.getOrDefault(table.database(), Set.of()).contains(table.table());
    }

    boolean namesATableIn(String database) {
        return namedTables.containsKey(database);
    }

    /** The patterns with wildcards that match the database. */
    List<NamePattern> wildcardsIn(String database) {
        List<NamePattern> found = new ArrayList<>(inNamedDatabase.getOrDefault(database, List.of()));
        for (NamePattern pattern : inAnyDatabase) {
            if (pattern.database().matches(database)) {
                found.add(pattern);
            }
        }
        return found;
    }
}
