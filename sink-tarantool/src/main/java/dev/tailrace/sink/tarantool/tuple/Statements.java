package dev.tailrace.sink.tarantool.tuple;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;

/** What DDL means for a mirror, which holds rows but no definitions, and knows tables and columns only by name. */
final class Statements {
    private Statements() {}

    static boolean discardsAllRows(StatementChange event) {
        SchemaChange change = event.schemaChange();
        return change != null && change.rowEffects().contains(RowEffect.EMPTIED);
    }

    /** Whether the table may now hold other rows or values than the log has shown. */
    static boolean mayChangeRowsUnseen(StatementChange event) {
        SchemaChange change = event.schemaChange();
        return change == null
                || change.changesRows()
                || change.kind() == SchemaChange.Kind.RENAME_TABLE
                || change.keptColumns().entrySet().stream()
                        .anyMatch(column -> !column.getKey().equals(column.getValue()));
    }
}
