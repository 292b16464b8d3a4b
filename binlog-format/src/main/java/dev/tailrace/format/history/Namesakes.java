package dev.tailrace.format.history;

import dev.tailrace.domain.table.Letters;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.statement.Change;
import dev.tailrace.schema.statement.Statement;
import dev.tailrace.schema.statement.Subject;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells apart the tables and databases whose names differ only in case, for a sink that must follow just one of them.
 * It holds until the next statement.
 *
 * @param absent what the statement dropped though it did not exist
 */
public record Namesakes(Schema schema, Set<Subject> absent) {

    /** Whether a name as the user spelled it means this subject of the statement, which matches it but for case. */
    public boolean means(Subject spelled, Subject subject) {
        return !absent.contains(subject) && (fold(spelled, schema).equals(subject) || !exists(spelled, schema));
    }

    /** What the statement drops though it does not exist, given the schema before it. */
    static Set<Subject> absentIn(Schema schema, Statement statement) {
        Set<Subject> absent = new HashSet<>();
        for (Change change : statement.changes()) {
            if (change instanceof Change.DropTable drop && isAbsent(drop.name(), schema)) {
                absent.add(Subject.of(schema.fold(drop.name())));
            } else if (change instanceof Change.DropDatabase drop && existsOnlyInAnotherCase(drop.name(), schema)) {
                absent.add(new Subject(schema.fold(drop.name()), null));
            }
        }
        return absent;
    }

    private static boolean isAbsent(TableName table, Schema schema) {
        return schema.isSurelyAbsent(table)
                || (!schema.has(table) && existsOnlyInAnotherCase(table.database(), schema));
    }

    private static boolean existsOnlyInAnotherCase(String database, Schema schema) {
        String wanted = Letters.loosely(database);
        return !exists(new Subject(database, null), schema)
                && schema.databaseNames().stream()
                        .anyMatch(other -> Letters.loosely(other).equals(wanted));
    }

    private static boolean exists(Subject subject, Schema schema) {
        TableName table = subject.tableName();
        return table == null ? schema.databaseNames().contains(schema.fold(subject.database())) : schema.has(table);
    }

    private static Subject fold(Subject subject, Schema schema) {
        TableName table = subject.tableName();
        return table == null ? new Subject(schema.fold(subject.database()), null) : Subject.of(schema.fold(table));
    }
}
