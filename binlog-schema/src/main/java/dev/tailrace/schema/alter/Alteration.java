package dev.tailrace.schema.alter;

import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.definition.Key;
import dev.tailrace.schema.definition.RelativeKeys;
import dev.tailrace.schema.sql.NotUnderstoodException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The clauses of one statement. A CREATE TABLE is the alteration of an empty table. */
public record Alteration(List<Clause> clauses, NameRules names) {
    /** Four times the 4,096 columns that a table can have. */
    private static final int MAX_PARTS = 16_384;

    public Alteration {
        clauses = List.copyOf(clauses);
    }

    public Alteration(List<Clause> clauses) {
        this(clauses, NameRules.ofAnyServer(false));
    }

    /** @throws NotUnderstoodException if the clauses do not fit the table, or leave the result open */
    public DeclaredTable applyTo(DeclaredTable table, String databaseCharset) {
        return apply(table, databaseCharset).table();
    }

    /** @throws NotUnderstoodException as {@link #applyTo} does */
    public ColumnChanges changesTo(DeclaredTable table, String databaseCharset) {
        Result result = apply(table, databaseCharset);
        return ColumnChanges.of(table, this, result.columns().origins(), result.table());
    }

    /** From the old name of each column that it renames to the new one. That needs no definition. */
    public Map<String, String> renamedColumns() {
        Map<String, String> renamed = new HashMap<>();
        for (Clause clause : clauses) {
            if (clause instanceof Clause.RenameColumn rename) {
                renamed.put(rename.name(), rename.newName());
            } else if (clause instanceof Clause.ChangeColumn change
                    && !change.name().equals(change.column().name())) {
                renamed.put(change.name(), change.column().name());
            }
        }
        return renamed;
    }

    /** The names of the columns that it adds, perhaps only if they are missing. */
    public Set<String> addedColumns() {
        return all(Clause.AddColumn.class).stream()
                .map(added -> added.column().name())
                .collect(Collectors.toSet());
    }

    private record Result(DeclaredTable table, ColumnList columns) {}

    private Result apply(DeclaredTable table, String databaseCharset) {
        if (clauses.size() + table.columns().size() > MAX_PARTS) {
            throw new NotUnderstoodException("it has more columns and clauses than a server allows");
        }
        String defaultCharset = null;
        String convertedTo = null;
        String engine = table.engine();
        boolean versioned = table.versioned();
        boolean invisibleRowId = table.invisibleRowId();
        for (Clause clause : clauses) {
            if (clause instanceof Clause.DefaultCharset option) {
                defaultCharset = resolve(option.charset(), databaseCharset);
            } else if (clause instanceof Clause.Convert option) {
                convertedTo = resolve(option.charset(), databaseCharset);
            } else if (clause instanceof Clause.Engine option) {
                engine = option.name();
            } else if (clause instanceof Clause.Versioning option) {
                versioned = option.on();
            } else if (clause instanceof Clause.InvisibleRowId option) {
                invisibleRowId = option.on();
            }
        }
        String charset = defaultCharset != null ? defaultCharset : convertedTo != null ? convertedTo : table.charset();
        ColumnList columns = new ColumnList(table, this, charset, convertedTo);
        List<Key> keys = KeyList.alter(table, this, columns);
        DeclaredTable altered = new DeclaredTable(
                columns.definitions(), keys, charset, engine, versioned, invisibleRowId, Details.UNKNOWN);
        return new Result(altered.withDetails(DetailList.alter(table, this, columns, altered)), columns);
    }

    /** Whether it needs a column that the table lacks, or adds a column or primary key that the table has. */
    public boolean contradicts(DeclaredTable table) {
        try {
            applyTo(table, table.charset());
            return false;
        } catch (NotUnderstoodException e) {
            return e instanceof ContradictionException;
        }
    }

    /**
     * The table as it was before, given the table after.
     *
     * @throws NotUnderstoodException if the clauses destroy what that takes
     */
    public DeclaredTable undo(TableName name, DeclaredTable table) {
        List<Clause> inverse = new ArrayList<>();
        for (Clause clause : clauses) {
            inverse.addAll(undoDetails(name, clause));
            if (clause instanceof Clause.AddColumn add && !add.conditional() && !mayTakeKeys(add, table)) {
                inverse.add(new Clause.DropColumn(add.column().name(), false));
            } else if (clause instanceof Clause.RenameColumn rename && !rename.conditional()) {
                inverse.add(new Clause.RenameColumn(rename.newName(), rename.name(), false));
            } else if (clause instanceof Clause.AddKey add
                    && !(add.conditional() && add.key().isPrimary())) {
                inverse.add(
                        new Clause.DropKey(add.conditional() ? "" : add.key().name()));
            } else if (clause instanceof Clause.RenameKey rename) {
                inverse.add(new Clause.RenameKey(rename.newName(), rename.name()));
            } else if (clause instanceof Clause.DefaultCharset) {
                inverse.add(new Clause.DefaultCharset(""));
            } else if (clause instanceof Clause.Engine) {
                inverse.add(new Clause.Engine(""));
            } else if (clause instanceof Clause.DropKey drop
                    ? names.sameColumn(drop.name(), Key.PRIMARY)
                    : !(clause instanceof Clause.Detail)) {
                throw new NotUnderstoodException("it does not say what it replaced");
            }
        }
        return new Alteration(inverse, names).applyTo(table, "");
    }

    private static List<Clause> undoDetails(TableName table, Clause clause) {
        if (clause instanceof Clause.SetDefault set) {
            return List.of(new Clause.SetDefault(
                    set.column(),
                    DefaultSpec.of(
                            ColumnDetails.ValueSource.UNKNOWN, set.value().session())));
        } else if (clause instanceof Clause.DefaultCollation) {
            return List.of(new Clause.DefaultCollation(""));
        } else if (clause instanceof Clause.AddForeignKey add) {
            return List.of(
                    add.conditional() || add.key().name().isEmpty()
                            ? new Clause.ForgetForeignKeys()
                            : new Clause.DropForeignKey(table, RelativeKeys.fullName(add.key(), table)));
        } else if (clause instanceof Clause.DropForeignKey || clause instanceof Clause.ForgetForeignKeys) {
            return List.of(new Clause.ForgetForeignKeys());
        }
        boolean untraceable = clause instanceof Clause.AddKey add
                && add.key().unique()
                && (add.conditional() || add.key().name().isEmpty());
        return untraceable || clause instanceof Clause.DropKey || clause instanceof Clause.ForgetUniqueKeys
                ? List.of(new Clause.ForgetUniqueKeys())
                : List.of();
    }

    /** A new column under a name that the statement frees may have taken the old one's place in a key. */
    private boolean mayTakeKeys(Clause.AddColumn add, DeclaredTable after) {
        String name = add.column().name();
        return all(Clause.RenameColumn.class).stream().anyMatch(rename -> names.sameColumn(rename.name(), name))
                && after.keys().stream()
                        .flatMap(key -> key.parts().stream())
                        .anyMatch(part -> names.sameColumn(part.column(), name));
    }

    /** The same contents of a new table, whose character set is unknown unless they name it. */
    public Alteration inheritingNoCharset() {
        List<Clause> all = new ArrayList<>(List.of(new Clause.DefaultCharset("")));
        all.addAll(clauses);
        return new Alteration(all, names);
    }

    /** The names of columns and the labels that it spells, in order. */
    public List<String> spellings() {
        List<String> spellings = new ArrayList<>();
        for (Clause clause : clauses) {
            if (clause instanceof Clause.AddColumn add) {
                spellings.addAll(add.column().spellings());
            } else if (clause instanceof Clause.ChangeColumn change) {
                spellings.add(change.name());
                spellings.addAll(change.column().spellings());
            } else if (clause instanceof Clause.RenameColumn rename) {
                spellings.addAll(List.of(rename.name(), rename.newName()));
            } else if (clause instanceof Clause.DropColumn drop) {
                spellings.add(drop.name());
            } else if (clause instanceof Clause.AddKey add) {
                add.key().parts().forEach(part -> spellings.add(part.column()));
            }
        }
        return spellings;
    }

    <T extends Clause> List<T> all(Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (Clause clause : clauses) {
            if (kind.isInstance(clause)) {
                found.add(kind.cast(clause));
            }
        }
        return found;
    }

    private static String resolve(String charset, String databaseCharset) {
        return charset.equals(Clause.DATABASE_CHARSET) ? databaseCharset : charset;
    }

    public boolean mayDropForeignKeys() {
        return !all(Clause.DropForeignKey.class).isEmpty();
    }

    /** The table's own, or those that point at it. */
    public boolean mayChangeForeignKeys() {
        return mayDropForeignKeys()
                || !all(Clause.AddForeignKey.class).isEmpty()
                || !all(Clause.ForgetForeignKeys.class).isEmpty()
                || !renamedColumns().isEmpty();
    }
}
