package dev.tailrace.sql.undo;

import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sql.mysql.MySqlLiterals;
import dev.tailrace.sql.script.ClientScript;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

    void write() {
        for (TableName table : plan.withUnknownTriggers()) {
            script.statement("SELECT CONCAT(TRIGGER_NAME, ', on ', EVENT_MANIPULATION) AS `Trigger that may fire`"
                    + triggersOf(table));
        }
        List<TableName> tables =
                plan.transactional().stream().map(Trail::name).distinct().toList();
        tables.forEach(this::requireTransactions);
        Stream.concat(plan.transactional().stream(), plan.afterCommit().stream())
                .forEach(this::requireColumns);
        requireKeysAreKnown();
        if (!plan.isPartial()) {
            requireCascadesAreKnown();
        }
        if (!plan.isPartial() && !plan.checksResult()) {
            tables.forEach(this::requireNoTrigger);
        }
    }

    private void requireTransactions(TableName table) {
        Chain.check(
                script,
                "EXISTS (SELECT 1 FROM information_schema.TABLES JOIN information_schema.ENGINES USING (ENGINE) WHERE "
                        + is("TABLE_SCHEMA", "TABLE_NAME", table) + " AND TRANSACTIONS = 'YES')",
                table + " is missing, or has no transactions" + REMEDY);
    }

    /** DDL that came after what was read can have swapped names, or chosen a type that rounds without an error. */
    private void requireColumns(Trail trail) {
        List<Column> columns = trail.today().target().columns().stream()
                .filter(column -> trail.today().names().containsValue(column.name()))
                .toList();
        String place = columns.stream()
                .map(column -> MySqlLiterals.of(column.name()))
                .collect(joining(", ", "FIELD(CONVERT(COLUMN_NAME USING utf8mb4) COLLATE utf8mb4_bin, ", ")"));
        String fits = IntStream.range(0, columns.size())
                .mapToObj(i -> isOf(columns.get(i).type()))
                .collect(joining(", ", "ELT(" + place + ", ", ")"));
        String order = IntStream.rangeClosed(1, columns.size())
                .mapToObj(Integer::toString)
                .collect(joining(","));
        Chain.check(
                script,
                "(SELECT GROUP_CONCAT(" + place + " ORDER BY ORDINAL_POSITION) FROM information_schema.COLUMNS WHERE "
                        + is("TABLE_SCHEMA", "TABLE_NAME", trail.name()) + " AND " + fits + ") = '" + order + "'",
                trail.name()
                        + " has other columns than at the end of what was read. Run undo again, on the server's binlog");
    }

    /** Files alone do not tell the other types from their kin. */
    private static String isOf(DataType type) {
        String named = "DATA_TYPE = '" + type.name().name().toLowerCase(Locale.ROOT) + "'";
        return switch (type.name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT -> "DATA_TYPE LIKE '%int'";
            case DECIMAL -> named + " AND NUMERIC_SCALE = " + type.scale();
            case TIME, DATETIME, TIMESTAMP -> named + " AND DATETIME_PRECISION = " + type.scale();
            case FLOAT, DOUBLE, BIT, YEAR, DATE, VARCHAR -> named;
            default -> "1";
        };
    }

    /** Without {@link ResultChecks}, what it did to the rows would go unseen. */
    private void requireNoTrigger(TableName table) {
        Chain.check(
                script,
                "NOT EXISTS (SELECT 1" + triggersOf(table) + ")",
                table
                        + " has a trigger that undo did not know of. Give undo the server, with the TRIGGER privilege, or pass --partial");
    }

    private String triggersOf(TableName table) {
        return " FROM information_schema.TRIGGERS WHERE " + is("EVENT_OBJECT_SCHEMA", "EVENT_OBJECT_TABLE", table)
                + " AND EVENT_MANIPULATION IN ('" + String.join("', '", plan.statementsOn(table)) + "')";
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
        requireNone(
                "KEY_COLUMN_USAGE",
                "REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME",
                columns,
                "");
    }

    /** Nor can such a key have acted on the rows' deletion, unseen. */
    private void requireCascadesAreKnown() {
        Set<String> tables = new TreeSet<>();
        plan.transactional().stream()
                .filter(trail -> trail.rows(ChangeType.DELETE) > 0)
                .forEach(trail -> tables.add(trail.name().toString()));
        requireNone(
                "REFERENTIAL_CONSTRAINTS",
                "UNIQUE_CONSTRAINT_SCHEMA, REFERENCED_TABLE_NAME",
                tables,
                " AND DELETE_RULE IN ('CASCADE', 'SET NULL')");
    }

    private void requireNone(String view, String parentParts, Set<String> parents, String more) {
        if (parents.isEmpty()) {
            return;
        }
        List<String> known = plan.links().stream()
                .map(link -> link.child() + "." + link.key().parent().table())
                .distinct()
                .toList();
        String unknown = known.isEmpty()
                ? ""
                : " AND NOT " + isAmong("CONSTRAINT_SCHEMA, TABLE_NAME, REFERENCED_TABLE_NAME", known);
        Chain.check(
                script,
                "NOT EXISTS (SELECT 1 FROM information_schema." + view + " WHERE " + isAmong(parentParts, parents)
                        + more + unknown + ")",
                "a foreign key that undo did not know of points at these tables" + REMEDY);
    }

    private static String isAmong(String parts, Collection<String> names) {
        return names.stream()
                .map(MySqlLiterals::of)
                .collect(joining(
                        ", ",
                        "(CONVERT(CONCAT_WS('.', " + parts + ") USING utf8mb4) COLLATE utf8mb4_general_ci IN (",
                        "))"));
    }

    private static String is(String databaseColumn, String tableColumn, TableName table) {
        return databaseColumn + " = " + MySqlLiterals.of(table.database()) + " AND " + tableColumn + " = "
                + MySqlLiterals.of(table.table());
    }
}
