package dev.tailrace.schema.parser;

import dev.tailrace.domain.change.RowEffect;
import dev.tailrace.domain.change.SchemaChange.Kind;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.alter.Alteration;
import dev.tailrace.schema.alter.Clause;
import dev.tailrace.schema.sql.NotUnderstoodException;
import dev.tailrace.schema.sql.Session;
import dev.tailrace.schema.sql.Tokens;
import dev.tailrace.schema.statement.Change;
import dev.tailrace.schema.statement.Statement;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import dev.tailrace.schema.statement.TemporaryUse;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Classifies any statement that a server logs, and reads those that define something. */
public final class StatementParser {
    private final Tokens tokens;
    private final Session session;

    private StatementParser(Tokens tokens) {
        this.tokens = tokens;
        this.session = tokens.session();
    }

    public static Statement parse(String sql, Session session) {
        return parse(new Tokens(sql, session));
    }

    /** Never fails: what cannot be read leaves its tables unknown or, if it names none, is uncertain DATA. */
    public static Statement parse(Tokens tokens) {
        try {
            return new StatementParser(tokens).statement();
        } catch (NotUnderstoodException e) {
            return Statement.UNCLASSIFIED;
        }
    }

    /** Reads IF NOT EXISTS, and says whether that may have made the statement do nothing. */
    static boolean mayHaveExisted(Tokens tokens) {
        Session.Provenance provenance = tokens.session().provenance();
        return tokens.accept("IF", "NOT", "EXISTS")
                && provenance != Session.Provenance.LOG_WITH_EFFECT
                && provenance != Session.Provenance.DESCRIPTION;
    }

    static void skipWait(Tokens tokens) {
        if (tokens.accept("WAIT")) {
            tokens.next();
        }
        tokens.accept("NOWAIT");
    }

    private Statement statement() {
        while (tokens.accept("SET", "STATEMENT")) {
            tokens.skipPast("FOR");
        }
        // MariaDB's ANALYZE of a statement also runs it.
        if (tokens.atEnd() || (tokens.accept("ANALYZE") && tokens.acceptAny("TABLE", "TABLES"))) {
            return Statement.NONE;
        }
        return switch (tokens.next().keyword()) {
            case "CREATE" -> create();
            case "ALTER" -> alter();
            case "DROP" -> drop();
            case "RENAME" -> tokens.acceptAny("TABLE", "TABLES") ? rename() : other(false);
            case "TRUNCATE" -> truncate();
            case "INSERT", "REPLACE" -> DataParser.insert(tokens);
            case "UPDATE" -> DataParser.update(tokens);
            case "DELETE" -> DataParser.delete(tokens);
            case "LOAD" -> DataParser.load(tokens);
            case "GRANT", "REVOKE", "SET", "FLUSH", "OPTIMIZE", "REPAIR", "INSTALL", "UNINSTALL" -> Statement.NONE;
            default -> Statement.UNCLASSIFIED;
        };
    }

    private Statement create() {
        boolean replaces = tokens.accept("OR", "REPLACE");
        if (tokens.accept("TEMPORARY")) {
            tokens.next();
            tokens.accept("IF", "NOT", "EXISTS");
            return Statement.of(
                    StatementKind.NONE,
                    List.of(),
                    List.of(new Change.Shadow(tokens.tableName(), session.connection())));
        }
        if (tokens.accept("TABLE")) {
            return new CreateTableParser(tokens, replaces)
                    .table()
                    .as(replaces ? Kind.REPLACE_TABLE : Kind.CREATE_TABLE);
        }
        if (tokens.accept("SEQUENCE")) {
            return new CreateTableParser(tokens, replaces).sequence().as(Kind.OTHER, RowEffect.ROWS_ADDED_OR_REMOVED);
        }
        if (tokens.acceptAny("DATABASE", "SCHEMA")) {
            return createDatabase(replaces).as(replaces ? Kind.REPLACE_DATABASE : Kind.CREATE_DATABASE);
        }
        tokens.acceptAny("ONLINE", "OFFLINE");
        boolean unique = tokens.accept("UNIQUE");
        tokens.acceptAny("FULLTEXT", "SPATIAL", "VECTOR");
        return tokens.accept("INDEX") ? createIndex(unique, replaces).as(Kind.ALTER_TABLE) : other(true);
    }

    private Statement createDatabase(boolean replaces) {
        boolean conditional = mayHaveExisted(tokens);
        String name = tokens.name();
        String named = databaseCharset();
        String charset = named == null ? session.serverCharset() : named;
        Subject subject = new Subject(name, null);
        if (session.provenance() == Session.Provenance.DESCRIPTION) {
            return Statement.ddl(subject, new Change.SetDatabaseCharset(name, charset));
        }
        Change create = new Change.CreateDatabase(name, charset, conditional);
        return replaces
                ? Statement.ddl(subject, new Change.DropDatabase(name), create)
                : Statement.ddl(subject, create);
    }

    private @Nullable String databaseCharset() {
        String charset = null;
        while (!tokens.atEnd()) {
            String named = OptionParser.charset(tokens);
            if (named == null) {
                tokens.skip();
            } else if (!named.isEmpty()) {
                charset = named.equals(Clause.DATABASE_CHARSET) ? session.serverCharset() : named;
            }
        }
        return charset;
    }

    private Statement createIndex(boolean unique, boolean replaces) {
        boolean conditional = tokens.accept("IF", "NOT", "EXISTS");
        String index = tokens.name();
        List<Clause> clauses = new ArrayList<>(replaces ? List.of(new Clause.DropKey(index)) : List.of());
        boolean hash = ElementParser.usingHash(tokens);
        tokens.expect("ON");
        TableName table = tokens.tableName();
        try {
            new ElementParser(tokens, table, clauses).keyBody(index, unique, hash, conditional);
        } catch (NotUnderstoodException e) {
            return Statement.ddl(Subject.of(table), new Change.Unknown(Subject.of(table), e.reason()));
        }
        return altering(table, clauses);
    }

    private Statement alter() {
        boolean ignoring = tokens.at("IGNORE") || tokens.peek(1).is("IGNORE");
        tokens.acceptAny("ONLINE", "OFFLINE", "IGNORE");
        tokens.acceptAny("ONLINE", "IGNORE");
        if (tokens.accept("TABLE")) {
            return unlessTemporary(new AlterTableParser(tokens, ignoring).parse());
        }
        if (tokens.accept("SEQUENCE")) {
            tokens.accept("IF", "EXISTS");
            Subject sequence = Subject.of(tokens.tableName());
            return tokens.skipPast("AS")
                    ? Statement.ddl(sequence, new Change.Unknown(sequence, "the sequence has a type of its own"))
                    : Statement.ddl(sequence).as(Kind.OTHER, RowEffect.VALUES_CHANGED);
        }
        return tokens.acceptAny("DATABASE", "SCHEMA") ? alterDatabase().as(Kind.ALTER_DATABASE) : other(false);
    }

    private Statement alterDatabase() {
        boolean unnamed = switch (tokens.peek().keyword()) {
            case "DEFAULT", "CHARACTER", "CHAR", "CHARSET", "COLLATE", "READ" -> true;
            case "COMMENT", "ENCRYPTION" -> !tokens.peek(1).isName();
            default -> false;
        };
        String name = unnamed ? session.database() : tokens.name();
        String charset = databaseCharset();
        Subject subject = new Subject(name, null);
        return charset == null
                ? Statement.ddl(subject)
                : Statement.ddl(subject, new Change.SetDatabaseCharset(name, charset));
    }

    private Statement drop() {
        if (tokens.accept("TEMPORARY")) {
            return dropTemporary();
        }
        if (tokens.acceptAny("DATABASE", "SCHEMA")) {
            tokens.accept("IF", "EXISTS");
            String name = tokens.name();
            return Statement.ddl(new Subject(name, null), new Change.DropDatabase(name))
                    .as(Kind.DROP_DATABASE);
        }
        if (tokens.acceptAny("TABLE", "TABLES")) {
            return dropTables(true).as(Kind.DROP_TABLE);
        }
        if (tokens.acceptAny("VIEW", "SEQUENCE")) {
            return dropTables(false);
        }
        tokens.acceptAny("ONLINE", "OFFLINE");
        if (!tokens.accept("INDEX")) {
            return other(false);
        }
        tokens.accept("IF", "EXISTS");
        Clause drop = new Clause.DropKey(tokens.name());
        tokens.expect("ON");
        return altering(tokens.tableName(), List.of(drop)).as(Kind.ALTER_TABLE);
    }

    private Statement dropTemporary() {
        tokens.next();
        tokens.accept("IF", "EXISTS");
        List<TableName> tables = new ArrayList<>();
        do {
            tables.add(tokens.tableName());
        } while (tokens.accept(","));
        return Statement.NONE.with(new TemporaryUse.Dropping(session.connection(), tables));
    }

    private Statement dropTables(boolean tables) {
        // DROP VIEW IF EXISTS leaves a table of that name alone, and is logged all the same.
        boolean certain = !tokens.accept("IF", "EXISTS") || tables;
        List<Subject> subjects = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        do {
            TableName name = tokens.tableName();
            subjects.add(Subject.of(name));
            changes.add(certain ? new Change.DropTable(name) : new Change.DropUnlessTable(name));
        } while (tokens.accept(","));
        return Statement.of(StatementKind.DDL, subjects, changes);
    }

    private Statement rename() {
        boolean conditional = tokens.accept("IF", "EXISTS");
        List<Subject> subjects = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        do {
            TableName from = tokens.tableName();
            skipWait(tokens);
            tokens.expect("TO");
            TableName to = tokens.tableName();
            subjects.addAll(List.of(Subject.of(from), Subject.of(to)));
            changes.add(new Change.RenameTable(from, to, conditional));
        } while (tokens.accept(","));
        Statement rename = Statement.of(StatementKind.DDL, subjects, changes).as(Kind.RENAME_TABLE);
        boolean renamesTemporary = session.server().has(Trait.LOGS_TEMPORARY_RENAMES)
                && session.provenance() != Session.Provenance.DESCRIPTION;
        return renamesTemporary ? rename.with(new TemporaryUse.Renaming(session.connection())) : rename;
    }

    private Statement truncate() {
        tokens.accept("TABLE");
        return unlessTemporary(Statement.of(StatementKind.TRUNCATE, List.of(Subject.of(tokens.tableName())), List.of())
                .as(Kind.TRUNCATE_TABLE));
    }

    private Statement altering(TableName table, List<Clause> clauses) {
        return unlessTemporary(Statement.ddl(
                Subject.of(table),
                new Change.AlterTable(
                        table, new Alteration(clauses, tokens.session().names()))));
    }

    private Statement unlessTemporary(Statement statement) {
        boolean ownMark = session.server().has(Trait.MARKS_OWN_TEMPORARY_USE);
        return session.provenance() == Session.Provenance.LOG_WITH_TEMPORARY_TABLE
                ? statement.with(new TemporaryUse.Marked(session.connection(), ownMark))
                : statement;
    }

    /** Views, stored programs, and what belongs to the server as a whole. */
    private Statement other(boolean creates) {
        skipDefinerAndOptions();
        String object = tokens.next().keyword();
        return switch (object) {
            case "VIEW" -> view();
            case "TRIGGER" -> trigger(creates);
            case "FUNCTION", "PROCEDURE", "EVENT", "PACKAGE", "LIBRARY" -> program();
            case "USER", "ROLE", "SERVER", "TABLESPACE", "UNDO", "LOGFILE", "INSTANCE", "RESOURCE", "REFERENCE" ->
                Statement.NONE;
            default -> Statement.UNCLASSIFIED;
        };
    }

    private void skipDefinerAndOptions() {
        while (true) {
            if (tokens.accept("ALGORITHM", "=")
                    || tokens.accept("SQL", "SECURITY")
                    || tokens.accept("DEFINER", "=")
                    || tokens.acceptAny("@", ".")) {
                tokens.next();
            } else if (!tokens.acceptAny("AGGREGATE", "SPATIAL", "JSON", "RELATIONAL", "DUALITY")
                    && !tokens.accept("(", ")")) {
                return;
            }
        }
    }

    private Statement trigger(boolean creates) {
        TableName trigger = objectName();
        if (!creates) {
            return Statement.ddl(new Subject(trigger.database(), null));
        }
        tokens.skipPast("ON");
        String table = ColumnParser.columnName(tokens);
        TableName name = new TableName(trigger.database(), table);
        return Statement.ddl(Subject.of(name), new Change.CreateTrigger(name));
    }

    private Statement program() {
        tokens.accept("BODY");
        skipCondition();
        String name = tokens.name();
        String database = tokens.at(".") ? name : session.database();
        // A loadable function belongs to no database.
        return database.isEmpty() ? Statement.NONE : Statement.ddl(new Subject(database, null));
    }

    private TableName objectName() {
        skipCondition();
        return tokens.tableName();
    }

    private void skipCondition() {
        tokens.accept("IF", "NOT", "EXISTS");
        tokens.accept("IF", "EXISTS");
    }

    private Statement view() {
        TableName name = objectName();
        return Statement.ddl(Subject.of(name), new Change.CreateView(name));
    }
}
