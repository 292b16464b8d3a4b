package dev.tailrace.schema.statement;

import dev.tailrace.schema.state.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * A statement, read without regard to any schema.
 *
 * @param subjects what it is about; for DATA, the tables that it names as its targets
 * @param certain false if DATA may write other tables, as through a stored function
 * @param changes what it does to a schema, in order
 */
public record Statement(StatementKind kind, List<Subject> subjects, boolean certain, List<Change> changes) {
    public static final Statement NONE = of(StatementKind.NONE, List.of(), List.of());
    public static final Statement UNCLASSIFIED = new Statement(StatementKind.DATA, List.of(), false, List.of());

    public Statement {
        subjects = List.copyOf(new LinkedHashSet<>(subjects));
        changes = List.copyOf(changes);
    }

    public static Statement of(StatementKind kind, List<Subject> subjects, List<Change> changes) {
        return new Statement(kind, subjects, true, changes);
    }

    public static Statement ddl(Subject subject, Change... changes) {
        return of(StatementKind.DDL, List.of(subject), List.of(changes));
    }

    /** @param cause names the statement, for the tables that it leaves in doubt */
    public void applyTo(Schema schema, String cause) {
        for (Change change : changes) {
            change.apply(schema, cause);
        }
    }

    /** Turns the schema after the statement into what is certain of the schema before it. */
    public void undoIn(Schema schema, String cause) {
        for (int i = changes.size() - 1; i >= 0; i--) {
            changes.get(i).undo(schema, cause);
        }
        schema.forgetDrops();
    }

    /** The same statement where we cannot tell which of its changes were made. */
    public Statement inDoubt(String reason) {
        List<Change> doubts = new ArrayList<>();
        for (Subject subject : changes.isEmpty() ? List.<Subject>of() : subjects) {
            doubts.add(new Change.Doubt(subject, reason));
        }
        return new Statement(kind, subjects, certain, doubts);
    }
}
