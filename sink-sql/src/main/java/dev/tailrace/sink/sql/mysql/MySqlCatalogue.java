package dev.tailrace.sink.sql.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.sink.sql.destination.Catalogue;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.TargetName;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

final class MySqlCatalogue implements Catalogue {
    private final MySqlSession session;
    private final Dialect dialect;
    private final ServerSettings server;

    MySqlCatalogue(MySqlSession session, ServerSettings server) {
        this.session = session;
        this.server = server;
        dialect = session.dialect();
    }

    @Override
    public Map<String, String> columns(TargetName table) {
        Map<String, String> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (List<@Nullable String> row : session.show("FULL COLUMNS FROM", table)) {
            boolean generated = String.valueOf(row.get(6)).matches("(VIRTUAL|STORED) GENERATED.*");
            columns.put(
                    requireNonNull(row.get(0)),
                    (generated ? GENERATED : "") + row.get(1) + (row.get(2) == null ? "" : " COLLATE " + row.get(2)));
        }
        return columns;
    }

    @Override
    public List<String> primaryKey(TargetName table) {
        if (!fingerprint(table).matches("(?s).*\n\\) ENGINE=InnoDB\\b.*")) {
            throw new TailraceException(
                    table + " exists in the target, and is not an InnoDB table. Rename it, or set another target.");
        }
        return session.show("INDEX FROM", table).stream()
                .filter(row -> "PRIMARY".equals(row.get(2)))
                .map(row -> requireNonNull(row.get(4)))
                .toList();
    }

    /** The session has turned them off. */
    @Override
    public void checkForeignKeysTo(Predicate<TargetName> tables) {}

    @Override
    public List<String> indexes(TargetName table) {
        return session.show("INDEX FROM", table).stream()
                .map(row -> requireNonNull(row.get(2)))
                .distinct()
                .toList();
    }

    @Override
    public String fingerprint(TargetName table) {
        return session.show("CREATE TABLE", table).stream()
                .map(row -> row.get(1))
                .collect(joining());
    }

    @Override
    public List<TargetName> tablesStartingWith(String prefix) {
        return session
                .query("SELECT table_schema, table_name FROM information_schema.tables WHERE table_name LIKE "
                        + dialect.text(prefix.replace("_", "\\_") + "%"))
                .stream()
                .map(row -> new TargetName(requireNonNull(row.get(0)), requireNonNull(row.get(1))))
                .toList();
    }

    /** The server checks rights before it looks for the table, so statements on one that is absent test them. */
    @Override
    public void checkRights(TargetName table) {
        String absent = dialect.quote(table.sibling("_tailrace_absent_" + Long.toHexString(System.nanoTime())));
        for (String probe : List.of(
                "SELECT 1 FROM @",
                "INSERT INTO @ VALUES (1)",
                "UPDATE @ SET a = 1",
                "DELETE FROM @",
                "CREATE TABLE @2` LIKE @`",
                "ALTER TABLE @ DROP a",
                "CREATE INDEX a ON @ (a)",
                "DROP TABLE @")) {
            if (session.isDenied(
                    probe.replace("@", probe.contains("`") ? absent.substring(0, absent.length() - 1) : absent))) {
                throw new TailraceException("The account may not keep " + table + " at " + server.address()
                        + ". Run there: GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, INDEX, DROP ON "
                        + dialect.quote(table.schema()) + ".* TO "
                        + account() + ";");
            }
        }
    }

    /** With its host, without which a GRANT names another account. */
    private String account() {
        String current =
                requireNonNull(session.query("SELECT CURRENT_USER()").get(0).get(0));
        int at = current.lastIndexOf('@');
        return dialect.quote(current.substring(0, at)) + "@" + dialect.quote(current.substring(at + 1));
    }
}
