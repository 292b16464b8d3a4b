package dev.tailrace.format.history;

import dev.tailrace.domain.table.Table;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a committed statement did.
 *
 * @param targets what DDL or a TRUNCATE is about, or the tables that a DATA statement writes
 * @param certain false if a DATA statement may have written tables besides its targets, or a TRUNCATE may have emptied a temporary table instead
 * @param stale the tables and whole databases, in any case, whose readers must be asked for again
 * @param distrust why a DATA statement is not certain, as a clause that follows "because" and then a remedy; or empty
 * @param neverAsRows whether a DATA statement writes a table that the server cannot log as rows
 */
public record StatementEffect(
        String text,
        StatementKind kind,
        List<Target> targets,
        boolean certain,
        List<Subject> stale,
        String distrust,
        boolean neverAsRows,
        Namesakes namesakes) {
    /**
     * @param table null for a database, or for something in it that is not a table
     * @param definition the table after the statement; null if it is gone or unknown
     */
    public record Target(
            String database,
            @Nullable String table,
            @Nullable Table definition) {}

    /** The same statement, if it may have written other tables. */
    public StatementEffect uncertain() {
        return uncertain(distrust);
    }

    /** @param because such as "a.t may have a trigger that the account cannot see. Grant TRIGGER on it" */
    public StatementEffect uncertain(String because) {
        return new StatementEffect(text, kind, targets, false, stale, because, neverAsRows, namesakes);
    }
}
