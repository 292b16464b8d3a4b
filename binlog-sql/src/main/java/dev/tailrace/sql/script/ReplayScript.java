package dev.tailrace.sql.script;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementSession;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableCache;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.mysql.MySqlLiterals;
import dev.tailrace.sql.mysql.MySqlNames;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;

/** Writes changes as the SQL that makes them again, on the data as it was before them. For one thread. */
public final class ReplayScript {
    private final ClientScript script;
    private final SqlBuffer literals = new SqlBuffer();
    private final RowEncoder encoder = new RowEncoder(literals);
    private final Literals before = new Literals();
    private final Literals after = new Literals();
    private final TableCache<Target> targets = new TableCache<>() {
        @Override
        protected Target prepare(Table table) {
            return targetOf(table);
        }
    };
    private boolean started;
    private boolean inTransaction;
    private boolean cascading;
    private String lastDdl = "";

    private record Target(RowStatements statements, boolean keysUnknown) {}

    public ReplayScript(OutputStream out) {
        script = new ClientScript(out);
    }

    /** @throws DecodeException for a change that no SQL is sure to repeat */
    public void write(ChangeEvent change) {
        if (!started) {
            started = true;
            script.statement("SET " + ScriptSession.SETTINGS);
        }
        if (change instanceof RowChange row) {
            writeRow(row);
        } else if (change instanceof StatementChange statement) {
            writeStatement(statement);
        }
        if (change.last()) {
            commit();
            lastDdl = "";
        }
        script.flush();
    }

    public static String heading(Transaction transaction) {
        return transaction.id() + ", committed at " + Instant.ofEpochSecond(transaction.commitTime());
    }

    private Target targetOf(Table table) {
        if (!table.typed()) {
            throw new DecodeException("SQL needs the columns of "
                    + ClientScript.oneLine(table.name().toString())
                    + ", which the files do not name. Pass --schema, or name the server.");
        }
        return new Target(
                new RowStatements(TargetTable.same(table), script, Guard.NONE),
                table.details().foreignKeys() == null);
    }

    private void writeRow(RowChange row) {
        Target target = targets.get(row.definition());
        literals.cutTo(0);
        encoder.encode(row, before, after);
        if (!inTransaction) {
            inTransaction = true;
            script.comment(heading(row.transaction()));
            script.statement("START TRANSACTION");
        }
        // What foreign keys did without row events, they must do again.
        setCascading(!row.cascade().isEmpty() || (target.keysUnknown && row.before() != null));
        target.statements.write(before, after);
    }

    private void setCascading(boolean wanted) {
        if (cascading != wanted) {
            cascading = wanted;
            script.statement("SET foreign_key_checks = " + (wanted ? 1 : 0));
        }
    }

    private void commit() {
        if (inTransaction) {
            inTransaction = false;
            script.statement("COMMIT");
        }
    }

    private void writeStatement(StatementChange event) {
        SchemaChange change = event.schemaChange();
        StatementSession session = event.context().session();
        if (change == null) {
            throw new DecodeException(
                    "Transaction " + event.transaction().id() + " changed data by a statement, without"
                            + " row events, and SQL is not sure to repeat that. Replay it with the server's own binlog tool, or"
                            + " leave it out with --operations insert,update,delete,truncate,ddl.");
        }
        if (session == null) {
            throw new DecodeException(
                    "Before transaction " + event.transaction().id() + ", DDL that is not in the binlog"
                            + " changed " + ClientScript.oneLine(event.database() + "." + event.table())
                            + ". Make that change yourself, and go on from there with --operations insert,update,delete.");
        }
        // A statement has an event for each of its tables.
        if (lastDdl.equals(event.statement())) {
            return;
        }
        lastDdl = event.statement();
        commit();
        script.comment(heading(event.transaction()));
        boolean ofDatabase = event.table() == null && change.kind() != SchemaChange.Kind.OTHER;
        boolean ofTable =
                change.kind() != SchemaChange.Kind.OTHER && (change.oldName() != null || change.newName() != null);
        // The rows that a trigger wrote are logged, so it must not write them again.
        script.comment((ofDatabase || ofTable ? "" : "Not replayed, since it defines no table: ")
                + event.statement().replaceAll("\\s+", " "));
        if (ofDatabase || ofTable) {
            // For a statement about a database, the server logs that one as the current, though it may not exist yet.
            use(ofDatabase && change.kind() != SchemaChange.Kind.ALTER_DATABASE ? "" : session.database());
            writeDdl(event, session);
        }
    }

    /** No server prepares USE, and the client reads its argument itself. */
    private void use(String database) {
        if (database.indexOf('`') >= 0 || ClientScript.Care.forNames(database) == ClientScript.Care.LITERAL) {
            throw new DecodeException("DDL ran in the database " + ClientScript.oneLine(database) + ", which the client"
                    + " cannot safely be told to use. Leave DDL out with --operations insert,update,delete.");
        }
        if (!database.isEmpty()) {
            script.statement("USE " + MySqlNames.quote(database));
        }
    }

    private void writeDdl(StatementChange event, StatementSession session) {
        setCascading(false);
        StringBuilder settings = new StringBuilder("SET sql_mode = " + Long.toUnsignedString(session.sqlMode()));
        settings.append(", timestamp = ")
                .append(BigDecimal.valueOf(session.startMicros(), 6).add(BigDecimal.valueOf(event.timestamp())));
        if (session.serverCollation() != 0) {
            settings.append(", collation_server = ").append(session.serverCollation());
        }
        if (!session.timeZone().isEmpty()) {
            settings.append(", time_zone = ").append(MySqlLiterals.of(session.timeZone()));
        }
        Boolean explicit = session.explicitTimestampDefaults();
        if (explicit != null) {
            settings.append(", explicit_defaults_for_timestamp = ").append(explicit ? 1 : 0);
        }
        script.statement(settings.toString());
        script.execute(MySqlLiterals.of(event.statement()));
        script.statement("SET " + ScriptSession.SETTINGS + ", timestamp = DEFAULT");
    }
}
