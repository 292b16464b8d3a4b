package dev.tailrace.engine.filter;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import java.util.ArrayList;
import java.util.List;

/**
 * Include and exclude patterns such as {@code shop.*}. A pattern is a database and a table joined by a dot, in which
 * {@code *} stands for any characters and a backslash makes the next one literal. Letter case is ignored, because
 * whether a server logs a name as it was typed depends on its settings.
 */
public final class TablePatterns implements TableFilter {
    private final PatternIndex include;
    private final PatternIndex exclude;

    /**
     * @param include empty for every table outside the server's own schemas
     * @throws ConfigurationException if a pattern is malformed
     */
    public TablePatterns(List<String> include, List<String> exclude) {
        this.include = new PatternIndex(include.isEmpty() ? List.of("*.*") : include);
        this.exclude = new PatternIndex(exclude);
    }

    /** Every table that is not excluded, even in the server's own schemas. */
    public static TablePatterns allExcept(List<String> exclude) {
        List<String> include = new ArrayList<>(List.of("*.*"));
        for (String schema : NamePattern.SERVER_SCHEMAS) {
            include.add(schema + ".*");
        }
        return new TablePatterns(include, exclude);
    }

    /** @throws ConfigurationException if a pattern is malformed */
    public static void check(List<String> patterns) {
        patterns.forEach(NamePattern::parse);
    }

    @Override
    public boolean admits(TableName name) {
        if (exclude.names(name)) {
            return false;
        }
        for (NamePattern pattern : exclude.wildcardsIn(name.database())) {
            if (pattern.table().matches(name.table())) {
                return false;
            }
        }
        for (NamePattern pattern : include.wildcardsIn(name.database())) {
            if (pattern.admits(name)) {
                return true;
            }
        }
        return include.names(name);
    }

    @Override
    public boolean admitsAnyIn(String database) {
        for (NamePattern pattern : exclude.wildcardsIn(database)) {
            if (pattern.table().matchesEverything()) {
                return false;
            }
        }
        for (NamePattern pattern : include.wildcardsIn(database)) {
            if (pattern.admitsAnyIn(database)) {
                return true;
            }
        }
        return include.namesATableIn(database);
    }

    @Override
    public List<WantedTables> wanted() {
        List<WantedTables> all = new ArrayList<>();
        List<WantedTables> kept = new ArrayList<>();
        for (NamePattern pattern : include.all()) {
            WantedTables tables = new WantedTables(
                    pattern.text(),
                    pattern.database().literal(),
                    pattern.table().literal(),
                    pattern,
                    List.of());
            all.add(tables);
            if (!isExcluded(tables)) {
                kept.add(tables);
            }
        }
        // Sinks can share one list and each exclude a part of it. Excluding all of it is a mistake for a check to name.
        return kept.isEmpty() ? all : kept;
    }

    private boolean isExcluded(WantedTables tables) {
        String database = tables.database();
        String table = tables.table();
        return database != null && !(table == null ? admitsAnyIn(database) : admits(new TableName(database, table)));
    }
}
