package dev.tailrace.schema.statement;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.Renaming;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.state.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement, read without regard to any schema.
 *
 * @param subjects what it is about; for DATA, the tables that it names as its targets
 * @param certain false if DATA may write other tables, as through a stored function, or if a TRUNCATE may be of a temporary table
 * @param changes what it does to a schema, in order
 * @param sources for DATA, the tables and views that it reads
 * @param temporaryUse null unless it may be about a temporary table
 */
public record Statement(
        StatementKind kind,
        List<Subject> subjects,
        boolean certain,
        List<Change> changes,
        List<TableName> sources,
        @Nullable TemporaryUse temporaryUse,
        Action action) {
    public static final Statement NONE = of(StatementKind.NONE, List.of(), List.of());
    public static final Statement UNCLASSIFIED = new Statement(StatementKind.DATA, List.of(), false, List.of());

    public Statement {
        subjects = List.copyOf(new LinkedHashSet<>(subjects));
        changes = List.copyOf(changes);
    }

    public Statement(StatementKind kind, List<Subject> subjects, boolean certain, List<Change> changes) {
        this(kind, subjects, certain, changes, List.of(), null, Action.OTHER);
    }

    public static Statement of(StatementKind kind, List<Subject> subjects, List<Change> changes) {
        return new Statement(kind, subjects, true, changes);
    }

    public static Statement ddl(Subject subject, Change... changes) {
        return of(StatementKind.DDL, List.of(subject), List.of(changes));
    }

    public Statement with(TemporaryUse use) {
        return new Statement(kind, subjects, certain, changes, sources, use, action);
    }

    public Statement as(SchemaChange.Kind ddl, RowEffect... effects) {
        return new Statement(kind, subjects, certain, changes, sources, temporaryUse, new Action(ddl, Set.of(effects)));
    }

    /** The same statement, now that it is known to be about these real tables. */
    public Statement about(List<Subject> real, List<Change> made) {
        return new Statement(kind, real, true, made, sources, null, action);
    }

    /** Whether it may change which tables there are, or how their rows are read. */
    public boolean changesLayout() {
        for (Change change : changes) {
            if (!(change instanceof AlterDetails)) {
                return true;
            }
        }
        return false;
    }

    /** What it comes to, given the schema before it. */
    public Statement resolvedIn(Schema schema) {
        return temporaryUse == null ? this : temporaryUse.resolve(this, schema);
    }

    /** The same CREATE TABLE, if a table that names no character set need not have its database's. */
    public Statement inheritingNoCharset() {
        List<Change> others = new ArrayList<>();
        for (Change change : changes) {
            others.add(
                    change instanceof Change.CreateTable create
                            ? new Change.CreateTable(
                                    create.name(), create.contents().inheritingNoCharset(), create.conditional())
                            : change);
        }
        return new Statement(kind, subjects, certain, others, sources, temporaryUse, action);
    }

    /** @param cause names the statement, for the tables that it leaves unknown */
    public void applyTo(Schema schema, String cause) {
        for (Change change : resolvedIn(schema).changes) {
            change.apply(schema, cause);
        }
    }

    /** Turns the schema after the statement into what is certain of the schema before it. */
    public void undoIn(Schema schema, String cause) {
        List<Change> made = temporaryUse == null ? changes : temporaryUse.changesToUndo(this, schema);
        for (int i = made.size() - 1; i >= 0; i--) {
            made.get(i).undo(schema, cause);
        }
        schema.forgetDrops();
    }

    /** The same statement where we cannot tell which of its changes were made. */
    public Statement leavingUnknown(String reason) {
        List<Change> unknowns = new ArrayList<>();
        for (Subject subject : changes.isEmpty() ? List.<Subject>of() : subjects) {
            TableName table = subject.tableName();
            unknowns.add(
                    table == null || changesLayout()
                            ? new Change.Unknown(subject, reason)
                            : new AlterDetails(table, null));
        }
        return new Statement(kind, subjects, certain, unknowns, sources, temporaryUse, action);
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

    /** Whether it changes the layout, and all of its changes could be read. */
    public boolean isUnderstood() {
        return changesLayout() && changes.stream().noneMatch(Change.Unknown.class::isInstance);
    }

    /** The names that it changes, in the order in which it does so. */
    public List<Renaming> renamings() {
        List<Renaming> renamings = new ArrayList<>();
        for (Change change : changes) {
            if (change instanceof Change.RenameTable rename) {
                renamings.add(new Renaming(rename.from(), rename.to(), Map.of(), Set.of()));
            } else if (change instanceof Change.AlterTable alter) {
                renamings.add(new Renaming(
                        alter.name(),
                        alter.name(),
                        alter.alteration().renamedColumns(),
                        alter.alteration().addedColumns()));
            }
        }
        return renamings;
    }
}
