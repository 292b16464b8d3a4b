package dev.tailrace.sql.undo;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.sql.script.ClientScript;
import java.util.Collection;
import dev.tailrace.domain.table.Column;
import java.util.List;
import dev.tailrace.sql.mysql.MySqlLiterals;
import java.util.Set;
import dev.tailrace.domain.table.TableName;
import java.util.TreeSet;
import static java.util.stream.Collectors.joining;
/**
 * What a script asks of the server before it changes a row. The script may have been made from files alone, or by an
 * account that sees less than the one which runs it.
 */
final class Preconditions {
    private static final String REMEDY = ". Give undo the server, with an account that sees every table";

    private final UndoPlan plan;
    private final ClientScript script;

    Preconditions(UndoPlan plan, ClientScript script) {
        this.plan = plan;
        this.script = script;
    }

    void write(boolean partial) {
        for (TableName table : plan.withUnknownTriggers()) {
            script.statement("SELECT CONCAT(TRIGGER_NAME, ', on ', EVENT_MANIPULATION) AS `Trigger that may fire`"
                    + " FROM information_schema.TRIGGERS WHERE " + is("EVENT_OBJECT_SCHEMA", "EVENT_OBJECT_TABLE", table));
        }
        plan.transactional().stream().map(Trail::name).distinct().forEach(table -> Chain.check(script,
                "EXISTS (SELECT 1 FROM information_schema.TABLES JOIN information_schema.ENGINES USING (ENGINE) WHERE "
                        + is("TABLE_SCHEMA", "TABLE_NAME", table) + " AND TRANSACTIONS = 'YES')",
                table + " is missing, or has no transactions" + REMEDY));
        requireKeysAreKnown();
        if (!partial) {
            requireCascadesAreKnown();
        }
    }

    /** A key of which the script has no {@link OrphanChecks} must not point at a value that it takes away. */
    private void requireKeysAreKnown() {
        Set<String> columns = new TreeSet<>();
        for (Trail trail : plan.transactional()) {
            for (Column column : trail.logged().columns()) {
                String name = trail.today().names().get(column.name());
                if (name != null && (trail.rows(ChangeType.INSERT) > 0 || trail.wasUpdated(column))) {
                    columns.add(trail.name() + "." + name);
                }
            }
        }
        requireNone("KEY_COLUMN_USAGE", "REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME", columns, "");
    }

    /** Nor can such a key have acted on the rows' deletion, unseen. */
    private void requireCascadesAreKnown() {
        Set<String> tables = new TreeSet<>();
        plan.transactional().stream().filter(trail -> trail.rows(ChangeType.DELETE) > 0).forEach(trail -> tables.add(trail.name().toString()));
        requireNone("REFERENTIAL_CONSTRAINTS", "UNIQUE_CONSTRAINT_SCHEMA, REFERENCED_TABLE_NAME", tables, " AND DELETE_RULE IN ('CASCADE', 'SET NULL')");
    }

    private void requireNone(String view, String parentParts, Set<String> parents, String more) {
        if (parents.isEmpty()) {
            return;
        }
        List<String> known = plan.links().stream().map(link -> link.child() + "." + link.key().parent().table()).distinct().toList();
        String unknown = known.isEmpty() ? "" : " AND NOT " + isAmong("CONSTRAINT_SCHEMA, TABLE_NAME, REFERENCED_TABLE_NAME", known);
        Chain.check(script,
                "NOT EXISTS (SELECT 1 FROM information_schema." + view + " WHERE " + isAmong(parentParts, parents) + more + unknown + ")",
                "a foreign key that undo did not know of points at these tables" + REMEDY);
    }

    private static String isAmong(String parts, Collection<String> names) {
        return names.stream().map(MySqlLiterals::of).collect(joining(", ", "(CONVERT(CONCAT_WS('.', " + parts + ") USING utf8mb4) COLLATE utf8mb4_general_ci IN (", "))"));
    }

    private static String is(String databaseColumn, String tableColumn, TableName table) {
        return databaseColumn + " = " + MySqlLiterals.of(table.database()) + " AND " + tableColumn + " = " + MySqlLiterals.of(table.table());
    }
}
