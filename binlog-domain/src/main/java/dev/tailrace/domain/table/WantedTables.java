package dev.tailrace.domain.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@link TableFilter}: something that the user named, and so expects to exist.
 *
 * @param text as the user wrote it
 * @param database null unless it names exactly one
 * @param table null unless it names exactly one
 * @param matcher admits what this entry matches, even if the whole filter leaves that out
 * @param columns those that the sink needs by name
 */
public record WantedTables(
        String text,
        @Nullable String database,
        @Nullable String table,
        TableFilter matcher,
        List<String> columns,
        Expectation expectation) {

    /** What it means if the entry matches no table. */
    public enum Expectation {
        /** A mistake, on which a new sink does not start. */
        REQUIRED,
        /** Worth a warning. */
        LIKELY,
        /** The user has said that it may. */
        OPTIONAL
    }

    public WantedTables(
            String text, @Nullable String database, @Nullable String table, TableFilter matcher, List<String> columns) {
        this(text, database, table, matcher, columns, Expectation.LIKELY);
    }

    /** The one table that it names, or null if it has a wildcard. */
    public @Nullable TableName exactName() {
        return database == null || table == null ? null : new TableName(database, table);
    }
}
