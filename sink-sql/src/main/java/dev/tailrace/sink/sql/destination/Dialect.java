package dev.tailrace.sink.sql.destination;

import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one server spells names, types and DDL. It sends nothing. */
public interface Dialect {
    String quote(String name);

    /** A name that the server keeps as it is. */
    String fitName(String name);

    String fitColumn(String name);

    /** Equal for two names just if the server takes them for one table. */
    String identityOf(TargetName name);

    String text(String text);

    String bytes(byte[] bytes);

    /** An expression for the hexadecimal digits of a binary column. */
    String hexOf(String column);

    /** @param override the type that the user chose; empty if none */
    String typeOf(Table table, Column column, ColumnDetails details, String override);

    /** Whether a column of the actual type can stand in for the field. */
    boolean holds(String actualType, Field field, Column column, boolean inKey);

    String literal(Row row, Column column, Field field);

    /** An expression whose value is the literal of the column's value. */
    String asLiteral(Column column, Field field);

    /** Whether DDL takes part in transactions. If so, a table's key is added after its rows. */
    boolean hasTransactionalDdl();

    /** The table with the columns id, sink, kind, name and data. */
    String createStateTable(TargetName name);

    /** Makes an INSERT into that table replace the data of a row that is there. */
    String replacingState();

    String createTable(TargetTable target, Table table);

    /** What gives a new table its key, if {@link #createTable} has not. */
    List<String> addKey(TargetTable target);

    /** What follows the table's name in a CREATE INDEX that no value can overflow; null if none would serve. */
    @Nullable
    String indexOn(TargetTable target, List<Column> columns);

    /** The same, for the index by which {@link RowStatements#deleteEqual} finds rows. */
    @Nullable
    String indexOnRows(TargetTable target, Table table);

    String dropIndex(TargetName table, String index);

    /** Keeps the rows. New types hold all values of the old. */
    List<Step> alter(TargetTable altered, ColumnEdits edits);

    /**
     * Gives a table any other types and key, and new rows, so that readers see the old table or the new.
     *
     * @param spareNames gives unused names
     */
    List<Step> rebuild(
            TargetTable old,
            TargetTable rebuilt,
            ColumnEdits edits,
            Table table,
            Refill refill,
            Supplier<String> spareNames);

    Step rename(TargetName from, TargetName to, Supplier<String> spareNames);

    /** An UPDATE of the table {@code t} from the table {@code c}, where the condition joins them. */
    String updateFrom(TargetName table, TargetName copy, List<ColumnEdits.Change> columns, String condition);

    default String quote(TargetName name) {
        return quote(name.schema()) + "." + quote(name.table());
    }

    default String list(List<Field> fields) {
        return fields.stream().map(field -> quote(field.name())).collect(joining(", "));
    }

    /** The two have the same columns' names. */
    default String copyRows(TargetTable from, TargetName to) {
        String columns = list(from.fields());
        return "INSERT INTO " + quote(to) + " (" + columns + ") SELECT " + columns + " FROM " + quote(from.name())
                + " c";
    }

    /** The condition that a row of the table {@code c} and one of the other have the same key. */
    default String sameKey(List<String> key, String other) {
        return key.stream()
                .map(this::quote)
                .map(name -> "c." + name + " = " + other + "." + name)
                .collect(joining(" AND "));
    }

    /** An UPDATE up to its WHERE. It sets each other time to itself, since the user's table may have ON UPDATE NOW(). */
    default String update(TargetTable target, Map<Field, String> literals) {
        return target.fields().stream()
                .filter(field -> literals.containsKey(field) || field.type().matches("(timestamp|datetime).*"))
                .map(field -> quote(field.name()) + " = " + literals.getOrDefault(field, quote(field.name())))
                .collect(joining(", ", "UPDATE " + quote(target.name()) + " SET ", ""));
    }

    default String dropTable(TargetName name) {
        return "DROP TABLE IF EXISTS " + quote(name);
    }
}
