package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.source.core.history.CreateText;
import dev.tailrace.source.core.history.ServerHistory;
import org.jspecify.annotations.Nullable;

/**
 * The definitions under which tables are copied. The history's is only a first guess: it does not hear of DDL that was
 * not logged until the table is written to, and a SELECT's answer shows no sign, label or character set.
 */
final class SnapshotDefinitions {
    private final ServerHistory history;
    private final TableQueries queries;

    // The last pair that agreed. It serves each chunk of a table, and a run of tables that differ only in name.
    private @Nullable DeclaredTable agreed;
    private String agreedShape = "";
    private @Nullable TableName agreedTable;

    SnapshotDefinitions(ServerHistory history, TableQueries queries) {
        this.history = history;
        this.queries = queries;
    }

    /** Asks the server only about a table that the history does not know. */
    DeclaredTable likely(TableName table) {
        DeclaredTable known = history.knownDefinition(table);
        return known != null ? known : current(table);
    }

    /** As the server has it now. */
    DeclaredTable current(TableName table) {
        // Asked first, because its error tells a table that is gone from one that is denied or broken.
        String create = queries.showCreate(table);
        DeclaredTable known = history.knownDefinition(table);
        if (known != null && agrees(table, known, create)) {
            return known;
        }
        try {
            DeclaredTable described = history.describe(table);
            remember(table, described, CreateText.shapeOf(create));
            return described;
        } catch (DecodeException e) {
            queries.showCreate(table); // It may have gone between the two questions.
            throw e;
        }
    }

    /**
     * Whether the server's table is so defined, and is as it was when last asked. A new collation or index leaves the
     * definition as it is, but not the order of the rows.
     */
    boolean holds(TableName table, DeclaredTable definition) {
        String create = queries.showCreate(table);
        boolean altered =
                table.equals(agreedTable) && !CreateText.shapeOf(create).equals(agreedShape);
        return !altered && agrees(table, definition, create);
    }

    private boolean agrees(TableName table, DeclaredTable definition, String create) {
        String shape = CreateText.shapeOf(create);
        boolean agrees = (shape.equals(agreedShape) && definition.equals(agreed))
                || history.agreesWith(table, definition, create);
        if (agrees) {
            remember(table, definition, shape);
        }
        return agrees;
    }

    private void remember(TableName table, DeclaredTable definition, String shape) {
        agreedTable = table;
        agreed = definition;
        agreedShape = shape;
    }
}
