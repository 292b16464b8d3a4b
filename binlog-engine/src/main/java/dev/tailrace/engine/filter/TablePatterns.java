package dev.tailrace.engine.filter;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.MatchCase;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import java.util.ArrayList;
import java.util.List;

/**
 * Include and exclude patterns such as {@code shop.*}. A pattern is a database and a table joined by a dot, in which
 * {@code *} stands for any characters and a backslash makes the next one literal. Letter case is ignored by default, because
 * whether a server logs a name as it was typed depends on its settings. A leading {@code ?} says that the pattern may
 * match no table.
 */
public final class TablePatterns implements TableFilter {
    private final PatternIndex include;
    private final PatternIndex exclude;

    /**
     * @param include empty for every table outside the server's own schemas
     * @throws ConfigurationException if a pattern is malformed, or all that is included is also excluded
     */
    public TablePatterns(List<String> include, List<String> exclude) {
        this(include, exclude, MatchCase.FALSE);
    }

    /** @param matchCase where letter case counts. A server that ignores it logs names in lower case. */
    public TablePatterns(List<String> include, List<String> exclude, MatchCase matchCase) {
        this(
                new PatternIndex(parse(include.isEmpty() ? List.of("*.*") : include), matchCase),
                new PatternIndex(parse(exclude), matchCase));
        if (!exclude.isEmpty() && wanted().isEmpty()) {
            throw new ConfigurationException(
                    "'exclude' covers all that is included, and it always wins, so no table is left."
                            + " To get only some tables, name them in 'include' and remove the 'exclude' that covers them.");
        }
    }

    private TablePatterns(PatternIndex include, PatternIndex exclude) {
        this.include = include;
        this.exclude = exclude;
    }

    /** Every table that is not excluded, even in the server's own schemas. */
    public static TablePatterns allExcept(List<String> exclude) {
        List<String> include = new ArrayList<>(List.of(NamePattern.OPTIONAL + "*.*"));
        for (String schema : NamePattern.SERVER_SCHEMAS) {
            include.add(NamePattern.OPTIONAL + schema + ".*");
        }
        return new TablePatterns(include, exclude);
    }

    /**
     * The tables of a request for a snapshot. Its patterns were checked when it was made, perhaps by an older version.
     *
     * @param patterns none for every table
     */
    public static TablePatterns ofRequest(List<String> patterns) {
        return patterns.isEmpty()
                ? allExcept(List.of())
                : new TablePatterns(
                        new PatternIndex(
                                patterns.stream().map(NamePattern::parseStored).toList(), MatchCase.FALSE),
                        new PatternIndex(List.of(), MatchCase.FALSE));
    }

    /** The pattern for every table of a database, whatever signs its name has. */
    public static String ofDatabase(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}_-]", "\\\\$0") + ".*";
    }

    /** @throws ConfigurationException if a pattern is malformed */
    public static void check(List<String> patterns) {
        parse(patterns);
    }

    private static List<NamePattern> parse(List<String> texts) {
        List<NamePattern> patterns = new ArrayList<>();
        for (String text : texts) {
            patterns.add(NamePattern.parse(text));
        }
        return patterns;
    }

    @Override
    public boolean admits(TableName name) {
        if (excludes(name)) {
            return false;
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

    /** Sinks can share one list and each exclude a part of it. */
    @Override
    public List<WantedTables> wanted() {
        List<WantedTables> wanted = new ArrayList<>();
        for (NamePattern pattern : include.all()) {
            if (!isExcluded(pattern)) {
                wanted.add(pattern.toEntry());
            }
        }
        return wanted;
    }

    @Override
    public List<WantedTables> excluded() {
        List<WantedTables> excluded = new ArrayList<>();
        for (NamePattern pattern : exclude.all()) {
            excluded.add(pattern.toEntry());
        }
        return excluded;
    }

    private boolean isExcluded(NamePattern included) {
        return excludes(
                new TableName(included.database().sample(), included.table().sample()));
    }

    private boolean excludes(TableName name) {
        for (NamePattern pattern : exclude.wildcardsIn(name.database())) {
            if (pattern.table().matches(name.table())) {
                return true;
            }
        }
        return exclude.names(name);
    }
}
