package dev.tailrace.format.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.table.Letters;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.parser.StatementParser;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.schema.sql.Tokens;
import dev.tailrace.schema.state.Schema;
import dev.tailrace.schema.state.TableState;
import dev.tailrace.schema.statement.Change;
import dev.tailrace.schema.statement.References;
import dev.tailrace.schema.statement.Statement;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.schema.statement.Subject;
import dev.tailrace.schema.statement.TablesBefore;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement of the log, read under the settings that were logged with it.
 *
 * @param cause names it in messages about the tables that it leaves unknown
 * @param hasTwoReadings whether its names or labels would differ under settings that the log does not vouch for
 * @param databases those of all the tables that MySQL opened for it and its triggers; null if the log does not say
 * @param absent what it drops though it does not exist, once it is resolved
 * @param before its tables before it, once it is resolved
 * @param children the tables whose foreign keys it may change, once it is resolved
 */
public record LoggedStatement(
        String text,
        Statement statement,
        String cause,
        boolean hasTwoReadings,
        @Nullable List<String> databases,
        Set<Subject> absent,
        TablesBefore before,
        List<TableName> children) {
    /** The views of these and of information_schema, whose case never counts, call no function that writes. */
    private static final Set<String> SERVERS_OWN = Set.of("performance_schema", "mysql", "sys");

    private static final String TWO_READINGS =
            "its names or labels depend on the sql_mode or character set that it was parsed under, which is not logged";

    public LoggedStatement(String text, Statement statement, String cause, boolean hasTwoReadings) {
        this(text, statement, cause, hasTwoReadings, null, Set.of(), TablesBefore.NONE, List.of());
    }

    public static LoggedStatement read(QueryEvent query, Dialect dialect, FilePosition at) {
        StatementText sql = StatementText.of(query, dialect);
        Statement statement =
                query.session().uncommittedAlter() ? Statement.NONE : StatementParser.parse(sql.text(), sql.session());
        if (query.errorCode() != 0) {
            statement = statement.leavingUnknown("it failed part of the way");
        } else if (sql.ambiguous()) {
            statement =
                    statement.leavingUnknown("it reads one way if the server wrote it, and another if a client did");
        } else if (sql.mayOmitCharset(query)) {
            statement = statement.inheritingNoCharset();
        }
        String cause =
                statement.changes().isEmpty() ? "" : "[" + Tokens.outline(sql.text(), sql.session()) + "] at " + at;
        return new LoggedStatement(
                sql.text(),
                statement,
                cause,
                statement.isUnderstood() && sql.hasOtherReadingThan(statement),
                query.session().databases(),
                Set.of(),
                TablesBefore.NONE,
                List.of());
    }

    public boolean changesSchema() {
        return !statement.changes().isEmpty();
    }

    public List<TableName> tables() {
        return statement.subjects().stream()
                .map(Subject::tableName)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Its tables, any that it copies, of which the copy can tell, and any that a temporary table hides. */
    public List<TableName> involved() {
        List<TableName> involved = new ArrayList<>(tables());
        for (Change change : statement.changes()) {
            if (change instanceof Change.CopyTable copy) {
                involved.add(copy.original());
            } else if (change instanceof Change.Shadow shadow) {
                involved.add(shadow.name());
            }
        }
        return involved;
    }

    public void applyTo(Schema schema) {
        statement.applyTo(schema, cause);
    }

    public void undoIn(Schema schema) {
        statement.undoIn(schema, cause);
    }

    public LoggedStatement resolvedIn(Schema schema) {
        Statement resolved = statement.resolvedIn(schema);
        return new LoggedStatement(
                text,
                resolved,
                cause,
                hasTwoReadings,
                databases,
                Namesakes.absentIn(schema, statement),
                TablesBefore.of(resolved, schema),
                References.affectedBy(resolved, schema));
    }

    /** The same statement, leaving its tables unknown because it has two readings. */
    public LoggedStatement leavingUnknown() {
        return new LoggedStatement(
                text, statement.leavingUnknown(TWO_READINGS), cause, false, databases, absent, before, children);
    }

    /** Without what would only fill memory while the statement waits to be applied or undone. */
    public LoggedStatement abridged() {
        return new LoggedStatement("", statement, cause, hasTwoReadings);
    }

    /**
     * What the statement did, given the schema after it.
     *
     * @param foldNames whether the server is known to treat the case of names as the schema does
     */
    public StatementEffect effectIn(Schema schema, boolean foldNames) {
        return effectIn(schema, foldNames, schema);
    }

    /** @param later tells the views from the tables among those that the schema has yet to learn of */
    public StatementEffect effectIn(Schema schema, boolean foldNames, Schema later) {
        boolean certain = statement.certain();
        boolean neverAsRows = false;
        boolean emptied = emptiesMemoryTable(schema);
        Iterator<SchemaChange> changes = before.changesBy(
                        emptied ? statement.as(SchemaChange.Kind.TRUNCATE_TABLE) : statement,
                        schema,
                        name -> foldNames ? schema.fold(name) : name)
                .iterator();
        List<StatementEffect.Target> targets = new ArrayList<>();
        for (Subject subject : statement.subjects()) {
            TableName name = subject.tableName();
            if (name == null) {
                String database = foldNames ? schema.fold(subject.database()) : subject.database();
                targets.add(new StatementEffect.Target(database, null, null, changes.next()));
                continue;
            }
            name = foldNames ? schema.fold(name) : name;
            TableState state = schema.table(name);
            SchemaChange change = changes.next();
            Table table = state.visible(name);
            targets.add(new StatementEffect.Target(name.database(), name.table(), table, change));
            certain &= statement.kind() != StatementKind.DATA || !state.writesThrough();
            neverAsRows |= state.definition() != null && state.definition().isVersionedByTransaction();
        }
        StatementEffect effect = new StatementEffect(
                text,
                emptied ? StatementKind.TRUNCATE : statement.kind(),
                targets,
                certain || emptied,
                stale(),
                "",
                neverAsRows,
                new Namesakes(schema, absent),
                Set.of(),
                Set.of());
        for (TableName source : statement.sources()) {
            if (mayBeView(source, schema) && (schema.has(source) || mayBeView(source, later))) {
                return effect.uncertain("it reads " + source
                        + ", which may be a view that calls a function. If that is a" + " table, grant SELECT on it");
            }
        }
        return effect;
    }

    private List<Subject> stale() {
        List<Subject> stale = new ArrayList<>(changesSchema() ? statement.subjects() : List.of());
        for (TableName child : children) {
            stale.add(Subject.of(child));
        }
        return stale;
    }

    private static boolean mayBeView(TableName name, Schema schema) {
        return schema.table(name).mayBeView()
                && !schema.isSurelyAbsent(name)
                && !SERVERS_OWN.contains(schema.fold(name.database()))
                && !Letters.loosely(name.database()).equals("information_schema");
    }

    /** Whether its events, or what kind of event it is, depend on the definitions of its tables. */
    public boolean needsDefinitions() {
        return statement.kind() == StatementKind.DDL || bareDeleteFrom() != null;
    }

    private boolean emptiesMemoryTable(Schema schema) {
        TableName name = bareDeleteFrom();
        DeclaredTable table = name == null ? null : schema.table(name).definition();
        return table != null && table.engine().equals("memory");
    }

    /** Older servers log such a DELETE, in any format, for a MEMORY table that lost its rows in a restart. */
    private @Nullable TableName bareDeleteFrom() {
        if (statement.kind() != StatementKind.DATA || statement.subjects().size() != 1) {
            return null;
        }
        TableName name = requireNonNull(statement.subjects().get(0).tableName());
        return text.equals("DELETE FROM " + Sql.table(name)) ? name : null;
    }
}
