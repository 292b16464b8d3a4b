package dev.tailrace.schema.statement;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.state.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;

/**
 * A statement, read without regard to any schema.
 *
 * @param subjects what it is about; for DATA, the tables that it names as its targets
 * @param certain false if DATA may write other tables, as through a stored function
 * @param changes what it does to a schema, in order
 * @param nearTemporary whether its first subject may be a temporary table. The servers set that mark on all that a
 *     stored program does after it has used one, or CONNECTION_ID(), so only the schema can tell.
 */
public record Statement(
        StatementKind kind, List<Subject> subjects, boolean certain, List<Change> changes, boolean nearTemporary) {
    public static final Statement NONE = of(StatementKind.NONE, List.of(), List.of());
    public static final Statement UNCLASSIFIED = new Statement(StatementKind.DATA, List.of(), false, List.of());

    private static final String TEMPORARY = "it may be about a temporary table";

    public Statement {
        subjects = List.copyOf(new LinkedHashSet<>(subjects));
        changes = List.copyOf(changes);
    }

    public Statement(StatementKind kind, List<Subject> subjects, boolean certain, List<Change> changes) {
        this(kind, subjects, certain, changes, false);
    }

    public static Statement of(StatementKind kind, List<Subject> subjects, List<Change> changes) {
        return new Statement(kind, subjects, true, changes);
    }

    public static Statement ddl(Subject subject, Change... changes) {
        return of(StatementKind.DDL, List.of(subject), List.of(changes));
    }

    public Statement markedNearTemporary() {
        return new Statement(kind, subjects, certain, changes, true);
    }

    /** What it comes to, given the schema before it. What is about a temporary table is no sink's business. */
    public Statement resolvedIn(Schema schema) {
        if (!nearTemporary) {
            return this;
        }
        if (schema.isSurelyAbsent(target())) {
            return NONE;
        }
        return schema.isShadowed(target())
                ? of(StatementKind.NONE, subjects, inDoubt(TEMPORARY).changes)
                : of(kind, subjects, changes);
    }

    /** @param cause names the statement, for the tables that it leaves in doubt */
    public void applyTo(Schema schema, String cause) {
        for (Change change : resolvedIn(schema).changes) {
            change.apply(schema, cause);
        }
    }

    /** Turns the schema after the statement into what is certain of the schema before it. */
    public void undoIn(Schema schema, String cause) {
        // Going backwards, the CREATE TEMPORARY TABLE is yet to be met.
        List<Change> made = nearTemporary ? inDoubt(TEMPORARY).changes : changes;
        for (int i = made.size() - 1; i >= 0; i--) {
            made.get(i).undo(schema, cause);
        }
        schema.forgetDrops();
    }

    /** The same statement where we cannot tell which of its changes were made. */
    public Statement inDoubt(String reason) {
        List<Change> doubts = new ArrayList<>();
        for (Subject subject : changes.isEmpty() ? List.<Subject>of() : subjects) {
            doubts.add(new Change.Doubt(subject, reason));
        }
        return new Statement(kind, subjects, certain, doubts, nearTemporary);
    }

    /** The names and labels that its changes spell. Comments and defaults are not among them. */
    public List<String> spellings() {
        List<String> spellings = new ArrayList<>();
        for (Subject subject : changes.isEmpty() ? List.<Subject>of() : subjects) {
            spellings.add(subject.database());
            spellings.add(Objects.toString(subject.table(), ""));
        }
        for (Change change : changes) {
            if (change instanceof Change.CreateTable create) {
                spellings.addAll(create.contents().spellings());
            } else if (change instanceof Change.AlterTable alter) {
                spellings.addAll(alter.alteration().spellings());
            } else if (change instanceof Change.CopyTable copy) {
                spellings.addAll(
                        List.of(copy.original().database(), copy.original().table()));
            }
        }
        return spellings;
    }

    /** Whether it has changes, and all of them could be read. */
    public boolean isUnderstood() {
        return !changes.isEmpty() && changes.stream().noneMatch(Change.Doubt.class::isInstance);
    }

    private TableName target() {
        return requireNonNull(subjects.get(0).tableName());
    }
}
