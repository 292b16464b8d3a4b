package dev.tailrace.schema.statement;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.alter.Alteration;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.state.DatabaseState;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.TableState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One step that a statement takes in a schema, forwards or backwards. What a step cannot work out for certain, it
 * leaves unknown: it never fails, and never leaves a stale definition.
 */
public interface Change {
    void apply(Schema schema, String cause);

    void undo(Schema schema, String cause);

    /** @param conditional whether it may have done nothing, because the table existed */
    record CreateTable(TableName name, Alteration contents, boolean conditional) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            if (mayCreate(schema, name, conditional, cause)) {
                schema.drop(name);
                alter(schema, name, DeclaredTable.empty(charsetFor(schema, name)), contents, cause);
            }
        }

        @Override
        public void undo(Schema schema, String cause) {
            undoCreation(schema, name, conditional);
        }
    }

    record CopyTable(TableName name, TableName original, boolean conditional) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            if (mayCreate(schema, name, conditional, cause)) {
                DeclaredTable table = schema.isShadowed(original)
                        ? null
                        : schema.table(original).definition();
                schema.put(
                        name,
                        table != null
                                ? TableState.of(
                                        table.withDetails(table.details().withForeignKeys(List.of())))
                                : TableState.unknown(cause + " copied an unknown table"));
            }
        }

        /** An online schema change drops the original, but its copy still tells what it was. */
        @Override
        public void undo(Schema schema, String cause) {
            DeclaredTable copy = schema.table(name).definition();
            if (copy != null && !conditional && !schema.table(original).isComplete()) {
                schema.put(
                        original,
                        schema.table(original)
                                .withDefinition(copy.withDetails(copy.details().withForeignKeys(null))));
            }
            undoCreation(schema, name, conditional);
        }
    }

    record AlterTable(TableName name, Alteration alteration) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            References.renameColumns(schema, name, alteration.renamedColumns());
            DeclaredTable table = schema.table(name).definition();
            if (table != null) {
                alter(schema, name, table, alteration, cause);
            }
        }

        @Override
        public void undo(Schema schema, String cause) {
            Map<String, String> formerNames = new HashMap<>();
            alteration.renamedColumns().forEach((old, renamed) -> formerNames.put(renamed, old));
            References.renameColumns(schema, name, formerNames);
            DeclaredTable table = schema.table(name).definition();
            try {
                if (table != null) {
                    schema.put(name, schema.table(name).withDefinition(alteration.undo(name, table)));
                }
            } catch (NotUnderstoodException e) {
                schema.markUnknown(name, cause + " has changed it since");
            }
        }
    }

    /** @param conditional whether it may have done nothing, because the table did not exist */
    record RenameTable(TableName from, TableName to, boolean conditional) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            if (!conditional || !schema.isSurelyAbsent(from)) {
                move(schema, from, to, cause);
            }
        }

        @Override
        public void undo(Schema schema, String cause) {
            if (conditional) {
                schema.markUnknown(to, cause + " may have replaced it since");
            }
            move(schema, to, from, cause);
        }

        private static void move(Schema schema, TableName source, TableName target, String cause) {
            TableState state = schema.table(source);
            if (state.shadowed()) {
                String why = cause + " may have renamed a temporary table of the same name";
                schema.markUnknown(source, why);
                schema.markUnknown(target, why);
                References.forgetKeysTo(schema, source);
            } else {
                schema.drop(source);
                schema.put(target, References.moved(state, schema.fold(source), schema.fold(target)));
                References.renameParent(schema, source, target);
            }
        }
    }

    record DropTable(TableName name) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            schema.drop(name);
        }

        @Override
        public void undo(Schema schema, String cause) {
            schema.markUnknown(name, cause + " has dropped it since");
        }
    }

    /** A DROP VIEW or DROP SEQUENCE with IF EXISTS, which is logged even if the name is a table's. */
    record DropUnlessTable(TableName name) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            DeclaredTable table = schema.table(name).definition();
            boolean sequence = table != null && table.column("next_not_cached_value") != null;
            if (sequence || schema.table(name).equals(TableState.VIEW)) {
                schema.drop(name);
            }
        }

        @Override
        public void undo(Schema schema, String cause) {}
    }

    record CreateView(TableName name) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            schema.put(name, TableState.VIEW);
        }

        @Override
        public void undo(Schema schema, String cause) {}
    }

    record CreateTrigger(TableName name) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            schema.put(name, schema.table(name).writingThrough());
        }

        @Override
        public void undo(Schema schema, String cause) {}
    }

    /** A temporary table took the name. */
    record Shadow(TableName name, long connection) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            schema.shadow(name, connection);
        }

        @Override
        public void undo(Schema schema, String cause) {}
    }

    /** A temporary table gave up the name. */
    record Unshadow(TableName name, long connection) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            schema.unshadow(name, connection);
        }

        @Override
        public void undo(Schema schema, String cause) {}
    }

    /** Something happened to a table, or to a database and any of its tables, and we cannot tell what. */
    record Unknown(Subject subject, String reason) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            TableName table = subject.tableName();
            if (table == null) {
                schema.put(subject.database(), DatabaseState.UNKNOWN);
            } else {
                References.forgetKeysTo(schema, table);
            }
            for (TableName name : table == null ? schema.tablesIn(subject.database()) : List.of(table)) {
                schema.markUnknown(name, notUnderstood(cause, reason));
            }
        }

        @Override
        public void undo(Schema schema, String cause) {
            apply(schema, cause);
        }
    }

    record CreateDatabase(String name, String charset, boolean conditional) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            if (!conditional || schema.isSurelyAbsent(name)) {
                schema.drop(name);
                schema.put(name, new DatabaseState(charset, true));
            }
        }

        @Override
        public void undo(Schema schema, String cause) {
            if (!conditional) {
                schema.drop(name);
            }
        }
    }

    record SetDatabaseCharset(String name, String charset) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            schema.put(name, new DatabaseState(charset, schema.database(name).listed()));
        }

        @Override
        public void undo(Schema schema, String cause) {
            new SetDatabaseCharset(name, "").apply(schema, cause);
        }
    }

    record DropDatabase(String name) implements Change {
        @Override
        public void apply(Schema schema, String cause) {
            schema.drop(name);
        }

        @Override
        public void undo(Schema schema, String cause) {
            schema.drop(name);
            schema.put(name, DatabaseState.UNKNOWN);
        }
    }

    private static boolean mayCreate(Schema schema, TableName name, boolean conditional, String cause) {
        if (!conditional || schema.isSurelyAbsent(name)) {
            return true;
        }
        if (!schema.has(name)) {
            schema.markUnknown(name, "it may have existed before " + cause);
        }
        return false;
    }

    /** If a conditional CREATE did nothing the table stays, and if it did something no earlier row can tell. */
    private static void undoCreation(Schema schema, TableName name, boolean conditional) {
        if (!conditional) {
            schema.drop(name);
        }
    }

    private static void alter(Schema schema, TableName name, DeclaredTable table, Alteration alteration, String cause) {
        try {
            DeclaredTable altered = alteration.applyTo(table, charsetFor(schema, name));
            schema.put(name, schema.table(name).withDefinition(References.folded(schema, name, altered)));
        } catch (NotUnderstoodException e) {
            schema.markUnknown(name, notUnderstood(cause, e.reason()));
        }
    }

    private static String charsetFor(Schema schema, TableName name) {
        return schema.database(name.database()).charset();
    }

    private static String notUnderstood(String cause, String reason) {
        return cause + " could not be followed (" + reason + ")";
    }
}
