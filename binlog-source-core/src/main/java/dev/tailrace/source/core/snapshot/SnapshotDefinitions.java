package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.source.core.history.CreateText;
import dev.tailrace.source.core.history.ServerHistory;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The definitions under which tables are copied. The history's is only a first guess: it does not hear of DDL that was
 * not logged until the table is written to, and a SELECT's answer shows no sign, label or character set.
 */
final class SnapshotDefinitions {
    /** A table's definition, which each SELECT has to confirm. */
    static final class Guess {
        final TableName name;
        final DeclaredTable table;

        /** How the server last spelled it. A new collation or index changes this alone, and the order of the rows. */
        private @Nullable String shape;

        private Guess(TableName name, DeclaredTable table, @Nullable String shape) {
            this.name = name;
            this.table = table;
            this.shape = shape;
        }
    }

    private final ServerHistory history;
    private final TableQueries queries;

    /** Those whose guess was wrong. */
    private final Set<TableName> misjudged = new HashSet<>();

    // The last pair that agreed. It serves a run of tables that differ only in name.
    private @Nullable DeclaredTable agreed;
    private String agreedShape = "";

    SnapshotDefinitions(ServerHistory history, TableQueries queries) {
        this.history = history;
        this.queries = queries;
    }

    /** Asks the server only about a table that the history does not know, or was wrong about. */
    Guess likely(TableName table) {
        DeclaredTable known = misjudged.contains(table) ? null : history.knownDefinition(table);
        return known != null ? new Guess(table, known, null) : current(table);
    }

    /** As the server has it now. */
    Guess current(TableName table) {
        // Asked first, because its error tells a table that is gone from one that is denied or broken.
        String create = queries.showCreate(table);
        String shape = CreateText.shapeOf(create);
        DeclaredTable known = history.knownDefinition(table);
        if (known != null && agrees(table, known, create)) {
            return new Guess(table, known, shape);
        }
        try {
            agreed = history.describe(table);
            agreedShape = shape;
            return new Guess(table, agreed, shape);
        } catch (DecodeException e) {
            queries.showCreate(table); // It may have gone between the two questions.
            throw e;
        }
    }

    /**
     * Whether the server's table is so defined, and is as it was when last asked.
     *
     * @param create the server's SHOW CREATE TABLE; null if it gave none, which is a failure of its own
     */
    boolean holds(Guess guess, @Nullable String create) {
        if (create == null) {
            return true;
        }
        String shape = CreateText.shapeOf(create);
        boolean holds = guess.shape == null ? agrees(guess.name, guess.table, create) : guess.shape.equals(shape);
        guess.shape = shape;
        if (!holds) {
            misjudged.add(guess.name);
        }
        return holds;
    }

    private boolean agrees(TableName table, DeclaredTable definition, String create) {
        String shape = CreateText.shapeOf(create);
        boolean agrees = (shape.equals(agreedShape) && definition.equals(agreed))
                || history.agreesWith(table, definition, create);
        if (agrees) {
            agreed = definition;
            agreedShape = shape;
        }
        return agrees;
    }
}
