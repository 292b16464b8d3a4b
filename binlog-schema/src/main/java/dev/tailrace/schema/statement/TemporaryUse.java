package dev.tailrace.schema.statement;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.state.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a statement may be about a temporary table, which is no sink's business. No flag of an event says so for certain,
 * so the schema has to tell.
 */
public sealed interface TemporaryUse {
    /** What the statement comes to, given the schema before it. */
    Statement resolve(Statement statement, Schema schema);

    /** The changes to take back, given the schema after the statement. */
    List<Change> changesToUndo(Statement statement, Schema schema);

    /**
     * An ALTER or TRUNCATE that the server marked as depending on its connection.
     *
     * @param ownMark false where the mark stays on all that a stored program does after it has used a temporary table,
     *     or CONNECTION_ID()
     */
    record Marked(long connection, boolean ownMark) implements TemporaryUse {
        @Override
        public Statement resolve(Statement statement, Schema schema) {
            TableName table = requireNonNull(statement.subjects().get(0).tableName());
            if (schema.isTemporary(table, connection) || schema.isSurelyAbsent(table)) {
                List<Change> changes = new ArrayList<>();
                for (Change change : statement.changes()) {
                    if (change instanceof Change.RenameTable rename) {
                        changes.addAll(ofTemporary(rename, connection));
                    }
                }
                return Statement.of(StatementKind.NONE, List.of(), changes);
            }
            if (!ownMark && !schema.isShadowedSomewhere(table)) {
                return statement.about(statement.subjects(), statement.changes());
            }
            return statement.kind() == StatementKind.TRUNCATE
                    ? new Statement(StatementKind.TRUNCATE, statement.subjects(), false, List.of())
                    : Statement.of(StatementKind.NONE, statement.subjects(), reasons(statement));
        }

        /** Going backwards, the CREATE TEMPORARY TABLE is yet to be met. */
        @Override
        public List<Change> changesToUndo(Statement statement, Schema schema) {
            return reasons(statement);
        }
    }

    /** MariaDB's RENAME TABLE, which is logged alike for real and temporary tables, even where it logs rows. */
    record Renaming(long connection) implements TemporaryUse {
        @Override
        public Statement resolve(Statement statement, Schema schema) {
            List<Subject> subjects = new ArrayList<>();
            List<Change> changes = new ArrayList<>();
            // What the pairs so far have made of a name.
            Map<TableName, Boolean> real = new HashMap<>();
            Map<TableName, Boolean> temporary = new HashMap<>();
            for (Change change : statement.changes()) {
                if (!(change instanceof Change.RenameTable rename)) {
                    return statement.about(statement.subjects(), statement.changes());
                }
                TableName from = schema.fold(rename.from());
                TableName to = schema.fold(rename.to());
                boolean held = temporary.getOrDefault(from, schema.isTemporary(from, connection));
                boolean present = real.getOrDefault(from, !schema.isSurelyAbsent(from));
                if (held || !present || real.getOrDefault(to, surelyExists(to, schema))) {
                    temporary.put(from, false);
                    temporary.put(to, held || !rename.conditional());
                    // The end of a temporary table is logged only if its start was.
                    changes.addAll(schema.isShadowed(from) ? ofTemporary(rename, connection) : List.of());
                } else {
                    real.put(from, false);
                    real.put(to, true);
                    subjects.addAll(List.of(Subject.of(rename.from()), Subject.of(rename.to())));
                    changes.add(rename);
                }
            }
            return subjects.isEmpty()
                    ? Statement.of(StatementKind.NONE, subjects, changes)
                    : statement.about(subjects, changes);
        }

        /**
         * A real table would have left its old name free. But a table may also seem to have that name because a later
         * CREATE IF NOT EXISTS could not be undone, so its definition holds only if both readings agree.
         */
        @Override
        public List<Change> changesToUndo(Statement statement, Schema schema) {
            Set<TableName> refilled = new HashSet<>();
            for (int i = statement.changes().size() - 1; i >= 0; i--) {
                if (statement.changes().get(i) instanceof Change.RenameTable rename) {
                    DeclaredTable left = schema.table(rename.from()).definition();
                    if (left != null && !refilled.contains(schema.fold(rename.from()))) {
                        DeclaredTable renamed = schema.table(rename.to()).definition();
                        boolean agree =
                                schema.isSurelyAbsent(rename.to()) || (renamed != null && left.hasLayoutOf(renamed));
                        return agree && statement.changes().size() == 1 ? List.of() : reasons(statement);
                    }
                    refilled.add(schema.fold(rename.to()));
                }
            }
            return statement.changes();
        }

        private static boolean surelyExists(TableName name, Schema schema) {
            return schema.table(name).definition() != null;
        }
    }

    /** DROP TEMPORARY TABLE. It has no changes of its own, since MySQL 5.7 logs it for every temporary table. */
    record Dropping(long connection, List<TableName> tables) implements TemporaryUse {
        @Override
        public Statement resolve(Statement statement, Schema schema) {
            List<Change> changes = new ArrayList<>();
            for (TableName table : tables) {
                if (schema.isTemporary(table, connection)) {
                    changes.add(new Change.Unshadow(table, connection));
                }
            }
            return Statement.of(StatementKind.NONE, List.of(), changes);
        }

        @Override
        public List<Change> changesToUndo(Statement statement, Schema schema) {
            return List.of();
        }
    }

    private static List<Change> ofTemporary(Change.RenameTable rename, long connection) {
        return List.of(new Change.Unshadow(rename.from(), connection), new Change.Shadow(rename.to(), connection));
    }

    private static List<Change> reasons(Statement statement) {
        return statement.leavingUnknown("it may be about a temporary table").changes();
    }
}
