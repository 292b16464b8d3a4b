package dev.tailrace.format.history;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.stream.AffectedTables;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a committed statement did.
 *
 * @param targets what DDL or a TRUNCATE is about, or the tables that a DATA statement writes
 * @param certain false if a DATA statement may have written tables besides its targets, or a TRUNCATE may have emptied a temporary table instead
 * @param stale the tables and whole databases, in any case, whose readers must be asked for again
 * @param distrust why a DATA statement is not certain, as a clause that follows "because" and then a remedy; or empty
 * @param neverAsRows whether a DATA statement writes a table that the server cannot log as rows
 * @param before of the tables that DDL names, those that may have existed before it; empty in a history of files
 * @param after those that may exist after it
 */
public record StatementEffect(
        String text,
        StatementKind kind,
        List<Target> targets,
        boolean certain,
        List<Subject> stale,
        String distrust,
        boolean neverAsRows,
        Namesakes namesakes,
        Set<TableName> before,
        Set<TableName> after) {
    /**
     * @param table null for a database, or for something in it that is not a table
     * @param definition the table after the statement; null if it is gone or unknown
     * @param change what the statement did to it, if that is DDL or a TRUNCATE
     */
    public record Target(
            String database,
            @Nullable String table,
            @Nullable Table definition,
            SchemaChange change) {}

    /** The same statement, if it may have written other tables. */
    public StatementEffect uncertain() {
        return uncertain(distrust);
    }

    /** @param because such as "a.t may have a trigger that the account cannot see. Grant TRIGGER on it" */
    public StatementEffect uncertain(String because) {
        return new StatementEffect(text, kind, targets, false, stale, because, neverAsRows, namesakes, before, after);
    }

    public StatementEffect redefining(Set<TableName> existed, Set<TableName> exist) {
        return new StatementEffect(
                text, kind, targets, certain, stale, distrust, neverAsRows, namesakes, existed, exist);
    }

    public AffectedTables affectedTables() {
        Set<String> databases = new HashSet<>();
        Set<TableName> tables = new HashSet<>();
        for (Target target : targets) {
            if (target.table() == null) {
                databases.add(target.database());
            } else {
                tables.add(new TableName(target.database(), target.table()));
            }
        }
        return new AffectedTables(kind == StatementKind.DATA && !certain, databases, tables, before, after);
    }
}
