package dev.tailrace.engine.filter;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import java.util.List;
import java.util.Set;

/** One entry of a {@link TablePatterns}. */
record NamePattern(String text, Glob database, Glob table) implements TableFilter {
    static final Set<String> SERVER_SCHEMAS = Set.of("mysql", "sys", "information_schema", "performance_schema");

    static NamePattern parse(String text) {
        List<Glob> names = Glob.parseDotted(text.strip());
        if (names.size() != 2 || names.get(0).isEmpty() || names.get(1).isEmpty()) {
            throw new ConfigurationException("'" + text + "' is not a table pattern. Write one database.table,"
                    + " such as shop.orders or shop.*, with a backslash before a dot that is part of a name.");
        }
        return new NamePattern(text.strip(), names.get(0), names.get(1));
    }

    @Override
    public boolean admits(TableName name) {
        return admitsAnyIn(name.database()) && table.matches(name.table());
    }

    /** A wildcard never includes one of the server's own schemas. */
    @Override
    public boolean admitsAnyIn(String name) {
        return database.matches(name) && (database.isLiteral() || !SERVER_SCHEMAS.contains(name));
    }
}
