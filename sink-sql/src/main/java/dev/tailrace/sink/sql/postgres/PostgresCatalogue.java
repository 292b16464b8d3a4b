package dev.tailrace.sink.sql.postgres;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.sink.sql.destination.Catalogue;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.TargetName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

final class PostgresCatalogue implements Catalogue {
    private final PostgresSession session;
    private final Dialect dialect;
    private final ServerSettings server;

    PostgresCatalogue(PostgresSession session, ServerSettings server) {
        this.session = session;
        this.server = server;
        dialect = session.dialect();
    }

    @Override
    public Map<String, String> columns(TargetName table) {
        Map<String, String> columns = new HashMap<>();
        session.query("SELECT attname, CASE attgenerated WHEN '' THEN '' ELSE '" + GENERATED
                        + "' END || format_type(atttypid, atttypmod) || CASE WHEN NOT collisdeterministic THEN ' COLLATE ' || collname ELSE '' END"
                        + " FROM pg_attribute LEFT JOIN pg_collation ON oid = attcollation WHERE attnum > 0 AND NOT attisdropped AND attrelid = "
                        + idOf(table))
                .forEach(row -> columns.put(row.get(0), row.get(1)));
        return columns;
    }

    @Override
    public List<String> primaryKey(TargetName table) {
        if (session.query(
                        "SELECT 1 FROM pg_class WHERE relkind = 'r' AND relpersistence = 'p' AND NOT relhassubclass AND oid = "
                                + idOf(table))
                .isEmpty()) {
            throw new TailraceException(
                    table + " exists in the target, and is not an ordinary table. Rename it, or set another target.");
        }
        return session.column(
                "SELECT attname FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey)"
                        + " WHERE indisprimary AND indrelid = " + idOf(table));
    }

    @Override
    public void checkForeignKeysTo(Predicate<TargetName> tables) {
        for (List<@Nullable String> key : session.query(
                "SELECT nspname, relname, conrelid::regclass, conname FROM pg_constraint"
                        + " JOIN pg_class c ON c.oid = confrelid JOIN pg_namespace n ON n.oid = relnamespace WHERE contype = 'f' AND conparentid = 0")) {
            TargetName table = new TargetName(requireNonNull(key.get(0)), requireNonNull(key.get(1)));
            if (tables.test(table)) {
                throw new TailraceException("A foreign key in the target refers to " + table
                        + ", and would act on each update, which is a delete and an insert. Run there: ALTER TABLE "
                        + key.get(2) + " DROP CONSTRAINT " + dialect.quote(requireNonNull(key.get(3))) + ";");
            }
        }
    }

    @Override
    public List<String> indexes(TargetName table) {
        return session.column(
                "SELECT relname FROM pg_index JOIN pg_class ON oid = indexrelid WHERE indrelid = " + idOf(table));
    }

    @Override
    public String fingerprint(TargetName table) {
        throw new UnsupportedOperationException("DDL commits with the checkpoint, so it is never in doubt.");
    }

    @Override
    public List<TargetName> tablesStartingWith(String prefix) {
        return session
                .query("SELECT schemaname, tablename FROM pg_tables WHERE starts_with(tablename, "
                        + dialect.text(prefix) + ")")
                .stream()
                .map(row -> new TargetName(requireNonNull(row.get(0)), requireNonNull(row.get(1))))
                .toList();
    }

    @Override
    public void checkRights(TargetName table) {
        String schema = dialect.quote(table.schema());
        String user = dialect.quote(server.login().user());
        List<@Nullable String> answers = session.query(
                        "SELECT current_database(), has_database_privilege(current_database(), 'CREATE'),"
                                + " (SELECT has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE') FROM pg_namespace WHERE nspname = "
                                + dialect.text(table.schema()) + "),"
                                + " (SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = " + idOf(table)
                                + ")")
                .get(0);
        String remedy = "";
        if (answers.get(2) == null && "f".equals(answers.get(1))) {
            remedy = "GRANT CREATE ON DATABASE " + dialect.quote(requireNonNull(answers.get(0))) + " TO " + user;
        } else if ("f".equals(answers.get(2))) {
            remedy = "GRANT USAGE, CREATE ON SCHEMA " + schema + " TO " + user;
        } else if ("f".equals(answers.get(3))) {
            remedy = "ALTER TABLE " + dialect.quote(table) + " OWNER TO " + user;
        }
        if (!remedy.isEmpty()) {
            throw new TailraceException(
                    "The account may not keep " + table + " at " + server.address() + ". Run there: " + remedy + ";");
        }
    }

    private String idOf(TargetName table) {
        return "(SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = "
                + dialect.text(table.schema()) + " AND relname = " + dialect.text(table.table()) + ")";
    }
}
