package dev.tailrace.schema.parser;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange.Kind;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.alter.Alteration;
import dev.tailrace.schema.alter.Clause;
import dev.tailrace.schema.alter.ColumnSpec;
import dev.tailrace.schema.alter.DefaultSpec;
import dev.tailrace.schema.definition.Key;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.sql.Tokens;
import dev.tailrace.schema.statement.AlterDetails;
import dev.tailrace.schema.statement.Change;
import dev.tailrace.schema.statement.Statement;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * ALTER TABLE, from the name on. A clause that it does not know leaves the table unknown, but the later clauses are
 * still read, because they may name other tables.
 */
final class AlterTableParser {
    /** How the clauses and options begin that leave a row's shape alone and may go without an equals sign. */
    private static final Set<String> HARMLESS = Set.of("""
            ALGORITHM ANALYZE AUTOEXTEND_SIZE AUTO_INCREMENT AVG_ROW_LENGTH CHECK CHECKSUM COALESCE COMMENT
            COMPRESSION CONNECTION DATA DEFAULT DELAY_KEY_WRITE DISABLE DISCARD ENABLE ENCRYPTION ENGINE_ATTRIBUTE FORCE
            IMPORT INDEX INSERT_METHOD KEY_BLOCK_SIZE LOCK MAX_ROWS MIN_ROWS OPTIMIZE PACK_KEYS PAGE_CHECKSUM PASSWORD
            REBUILD REMOVE REORGANIZE REPAIR ROW_FORMAT SECONDARY_ENGINE SECONDARY_ENGINE_ATTRIBUTE SECONDARY_LOAD
            SECONDARY_UNLOAD STATS_AUTO_RECALC STATS_PERSISTENT STATS_SAMPLE_PAGES STORAGE TABLESPACE TABLE_CHECKSUM
            TRANSACTIONAL TRUNCATE UNION UPGRADE WITH WITHOUT""".split("\\s+"));

    /** Those of them that can add or remove rows. Reorganizing a partition drops the rows that no new one takes. */
    private static final Set<String> MOVE_ROWS =
            Set.of("CONNECTION", "DISCARD", "IMPORT", "REORGANIZE", "REPAIR", "TRUNCATE", "UNION");

    private final Tokens tokens;
    private final boolean conditional;
    private final TableName name;
    private final List<Clause> clauses = new ArrayList<>();
    private final ElementParser elements;
    private final List<Subject> subjects = new ArrayList<>();
    private final List<Change> afterwards = new ArrayList<>();
    private @Nullable TableName newName;
    private @Nullable String unknownReason;
    private boolean movesRows;

    /** @param ignoring whether it is an ALTER IGNORE, which drops the rows that break a new rule */
    AlterTableParser(Tokens tokens, boolean ignoring) {
        this.movesRows = ignoring;
        this.tokens = tokens;
        this.conditional = tokens.accept("IF", "EXISTS");
        this.name = tokens.tableName();
        this.elements = new ElementParser(tokens, name, clauses);
        subjects.add(Subject.of(name));
    }

    Statement parse() {
        StatementParser.skipWait(tokens);
        while (!tokens.atEnd()) {
            try {
                clause();
            } catch (NotUnderstoodException e) {
                unknownReason = unknownReason == null ? e.reason() : unknownReason;
                skipToComma();
            }
            tokens.accept(",");
        }
        List<Change> changes = new ArrayList<>();
        if (unknownReason != null) {
            changes.add(new Change.Unknown(Subject.of(name), unknownReason));
        } else if (!clauses.isEmpty()) {
            Alteration alteration = new Alteration(clauses, tokens.session().names());
            boolean onlyDetails = clauses.stream().allMatch(Clause.Detail.class::isInstance);
            changes.add(onlyDetails ? new AlterDetails(name, alteration) : new Change.AlterTable(name, alteration));
        }
        if (newName != null) {
            subjects.add(Subject.of(newName));
            changes.add(new Change.RenameTable(name, newName, conditional));
        }
        changes.addAll(afterwards);
        Statement statement = Statement.of(StatementKind.DDL, subjects, changes);
        return movesRows
                ? statement.as(Kind.ALTER_TABLE, RowEffect.ROWS_ADDED_OR_REMOVED)
                : statement.as(Kind.ALTER_TABLE);
    }

    private void clause() {
        movesRows |= MOVE_ROWS.contains(tokens.peek().keyword());
        if (tokens.accept("ADD")) {
            add();
        } else if (tokens.accept("DROP")) {
            drop();
        } else if (tokens.at("CHANGE") || tokens.at("MODIFY")) {
            change();
        } else if (tokens.accept("ALTER")) {
            alter();
        } else if (tokens.accept("RENAME")) {
            rename();
        } else if (tokens.accept("CONVERT")) {
            convert();
        } else if (tokens.accept("EXCHANGE")) {
            movesRows = true;
            tokens.skipPast("TABLE");
            subjects.add(Subject.of(tokens.tableName()));
            skipRest();
        } else if (tokens.accept("ORDER", "BY")) {
            do {
                skipClause();
            } while (tokens.accept(","));
        } else if (tokens.at("PARTITION")
                || (HARMLESS.contains(tokens.peek().keyword()) && tokens.peek(1).is("PARTITION"))) {
            skipRest();
        } else {
            options();
        }
    }

    private void add() {
        if (tokens.accept("PARTITION")) {
            skipRest();
        } else if (tokens.accept("SYSTEM", "VERSIONING")) {
            clauses.add(new Clause.Versioning(true));
        } else if (tokens.accept("COLUMN") || !elements.constraint()) {
            boolean ifAbsent = tokens.accept("IF", "NOT", "EXISTS");
            if (tokens.at("(")) {
                elements.list(ifAbsent);
            } else {
                elements.column(ifAbsent);
            }
        }
    }

    private void drop() {
        if (tokens.accept("PARTITION")) {
            movesRows = true;
            skipRest();
        } else if (tokens.accept("SYSTEM", "VERSIONING")) {
            clauses.add(new Clause.Versioning(false));
        } else if (tokens.accept("PRIMARY", "KEY")) {
            clauses.add(new Clause.DropKey(Key.PRIMARY));
        } else if (tokens.acceptAny("KEY", "INDEX")) {
            clauses.add(new Clause.DropKey(droppedName()));
        } else if (tokens.accept("CONSTRAINT")) {
            String constraint = droppedName();
            clauses.add(new Clause.DropKey(constraint));
            clauses.add(new Clause.DropForeignKey(name, constraint));
        } else if (tokens.accept("FOREIGN", "KEY")) {
            clauses.add(new Clause.DropForeignKey(name, droppedName()));
            skipClause();
        } else if (tokens.accept("CHECK") || tokens.at("PERIOD", "FOR") || tokens.at("PERIOD", "IF")) {
            skipClause();
        } else {
            tokens.accept("COLUMN");
            boolean ifPresent = tokens.accept("IF", "EXISTS");
            clauses.add(new Clause.DropColumn(ColumnParser.columnName(tokens), ifPresent));
            tokens.acceptAny("RESTRICT", "CASCADE");
        }
    }

    private String droppedName() {
        tokens.accept("IF", "EXISTS");
        return ColumnParser.columnName(tokens);
    }

    private void change() {
        boolean renames = tokens.next().is("CHANGE");
        tokens.accept("COLUMN");
        boolean ifPresent = tokens.accept("IF", "EXISTS");
        String oldName = renames ? ColumnParser.columnName(tokens) : null;
        ColumnParser parser = new ColumnParser(tokens);
        ColumnSpec column = parser.parse();
        clauses.addAll(parser.tableClauses().stream()
                .filter(clause -> !(clause instanceof Clause.Versioning))
                .toList());
        clauses.add(new Clause.ChangeColumn(oldName == null ? column.name() : oldName, column, ifPresent));
    }

    /** Defaults, visibility and enforcement. */
    private void alter() {
        tokens.accept("COLUMN");
        tokens.accept("IF", "EXISTS");
        String column = tokens.next().text();
        if (tokens.accept("SET", "DEFAULT")) {
            clauses.add(new Clause.SetDefault(column, new DefaultParser(tokens).value()));
        } else if (tokens.accept("DROP", "DEFAULT")) {
            clauses.add(new Clause.SetDefault(column, DefaultSpec.of(ValueSource.NONE, tokens.session())));
        } else if (ColumnParser.isRowId(column, tokens.session()) && tokens.accept("SET")) {
            clauses.add(new Clause.InvisibleRowId(tokens.at("INVISIBLE")));
        }
        skipClause();
    }

    private void rename() {
        boolean column = tokens.accept("COLUMN");
        if (column || tokens.acceptAny("KEY", "INDEX")) {
            boolean ifPresent = tokens.accept("IF", "EXISTS");
            String old = tokens.name();
            tokens.expect("TO");
            String renamed = tokens.name();
            clauses.add(column ? new Clause.RenameColumn(old, renamed, ifPresent) : new Clause.RenameKey(old, renamed));
        } else {
            tokens.acceptAny("TO", "AS", "=");
            newName = tokens.tableName();
        }
    }

    private void convert() {
        if (tokens.accept("TO")) {
            String charset = OptionParser.charset(tokens);
            if (charset == null) {
                throw tokens.unexpected();
            }

            if (charset.equals(Clause.DATABASE_CHARSET)
                    && !tokens.session().server().has(Trait.CONVERTS_TO_DATABASE_DEFAULT)) {
                throw new NotUnderstoodException("it converts to a default of the session, which is not logged");
            }
            clauses.add(new Clause.Convert(charset, tokens.accept("COLLATE") ? tokens.setting() : null));
            return;
        }
        movesRows = true;
        boolean detaches = tokens.at("PARTITION");
        tokens.skipPast("TABLE");
        TableName other = tokens.tableName();
        subjects.add(Subject.of(other));
        afterwards.add(detaches ? new Change.CopyTable(other, name, false) : new Change.DropTable(other));
        skipRest();
    }

    private void options() {
        tokens.accept("DEFAULT");
        if (OptionParser.tableOption(tokens, clauses)) {
            return;
        }
        if (!HARMLESS.contains(tokens.peek().keyword())
                && !(tokens.peek().isName() && tokens.peek(1).is("="))) {
            throw tokens.unexpected();
        }

        while (!tokens.atItemEnd() && !tokens.at("PARTITION")) {
            if (!OptionParser.tableOption(tokens, clauses)) {
                // An engine's own option may say where the rows are.
                String option = tokens.peek().keyword();
                movesRows |= MOVE_ROWS.contains(option) || (tokens.peek(1).is("=") && !HARMLESS.contains(option));
                tokens.skip();
            }
        }
    }

    private void skipClause() {
        while (!tokens.atItemEnd() && !tokens.at("PARTITION")) {
            tokens.skip();
        }
    }

    private void skipToComma() {
        while (!tokens.atEnd() && !tokens.at(",")) {
            tokens.next();
        }
    }

    /** Partition clauses come last, and their lists of names hold commas. */
    private void skipRest() {
        while (!tokens.atEnd()) {
            tokens.next();
        }
    }
}
