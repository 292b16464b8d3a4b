package dev.tailrace.sink.sql.postgres;

import static dev.tailrace.sql.postgres.PostgresType.JSON;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.sink.sql.destination.ColumnEdits;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.Field;
import dev.tailrace.sink.sql.destination.Refill;
import dev.tailrace.sink.sql.destination.Step;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.Names;
import dev.tailrace.sql.Sizes;
import dev.tailrace.sql.postgres.PostgresText;
import dev.tailrace.sql.postgres.PostgresType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's spelling. */
public final class PostgresDialect implements Dialect {
    /** The types that {@code column-types} may name. */
    public static final Map<String, String> OVERRIDES = Map.of(
            "text", "text", "bytea", "bytea", "boolean", "boolean", "bigint", "bigint", "numeric", "numeric", "json",
            "json", "jsonb", "jsonb");

    /** A B-tree's entries can have 2,704 bytes. */
    private static final int INDEX_BYTES = 2400;

    private static final int SMALL_VALUE_BYTES = 48;
    private static final int MOST_HASHED_COLUMNS = 32;

    @Override
    public String quote(String name) {
        return PostgresText.quote(name);
    }

    @Override
    public String fitName(String name) {
        return PostgresText.fit(name);
    }

    @Override
    public String fitColumn(String name) {
        return PostgresText.fitColumn(name);
    }

    @Override
    public String identityOf(TargetName name) {
        return quote(name);
    }

    @Override
    public String text(String text) {
        return PostgresText.literal(text);
    }

    @Override
    public String bytes(byte[] bytes) {
        return PostgresText.literal(bytes);
    }

    @Override
    public String hexOf(String column) {
        return "encode(" + column + ", 'hex')";
    }

    @Override
    public String typeOf(Table table, Column column, ColumnDetails details, String override) {
        if (!override.isEmpty() && !PostgresType.holds(override, column.type())) {
            throw new ConfigurationException("column-types gives " + table.name() + "." + column.name() + " the type "
                    + override + ", which cannot hold a " + column.type().name()
                    + ". Choose another, or narrow the pattern.");
        }
        return override.isEmpty() ? PostgresType.defaultFor(column.type()) : override;
    }

    @Override
    public boolean holds(String actualType, Field field, Column column, boolean inKey) {
        return PostgresType.holds(actualType, column.type());
    }

    @Override
    public String literal(Row row, Column column, Field field) {
        return PostgresText.literal(row, column, typeOf(field));
    }

    @Override
    public String asLiteral(Column column, Field field) {
        return "quote_nullable(" + quote(field.name()) + ")";
    }

    @Override
    public boolean hasTransactionalDdl() {
        return true;
    }

    @Override
    public String createStateTable(TargetName name) {
        return "CREATE TABLE IF NOT EXISTS " + quote(name)
                + " (id text PRIMARY KEY, sink text NOT NULL, kind text NOT NULL, name text NOT NULL, data bytea NOT NULL)";
    }

    @Override
    public String replacingState() {
        return " ON CONFLICT (id) DO UPDATE SET data = excluded.data";
    }

    @Override
    public String createTable(TargetTable target, Table table) {
        return target.fields().stream()
                .map(field -> quote(field.name()) + " " + field.type())
                .collect(joining(", ", "CREATE TABLE " + quote(target.name()) + " (", ")"));
    }

    @Override
    public List<String> addKey(TargetTable target) {
        return target.key().isEmpty()
                ? List.of()
                : List.of(altering(target) + "ADD CONSTRAINT " + keyName(target) + " PRIMARY KEY ("
                        + list(target.keyFields()) + ")");
    }

    @Override
    public @Nullable String indexOn(TargetTable target, List<Column> columns) {
        long bytes = 0;
        int fitting = 0;
        while (fitting < columns.size() && (bytes += mostBytes(columns.get(fitting), target)) <= INDEX_BYTES) {
            fitting++;
        }
        if (fitting > 0) {
            return "(" + list(target.fields(columns.subList(0, fitting))) + ")";
        }
        Field first = target.field(columns.get(0));
        return typeOf(first) == JSON ? null : "USING hash (" + quote(first.name()) + ")";
    }

    @Override
    public @Nullable String indexOnRows(TargetTable target, Table table) {
        return "(("
                + hashOfRow(target, place -> quote(target.fields().get(place).name())) + "))";
    }

    /** An array's hash is defined for NULL too, and for every type that has a hash. */
    static String hashOfRow(TargetTable target, IntFunction<String> values) {
        return IntStream.range(0, target.fields().size())
                .filter(place -> typeOf(target.fields().get(place)) != JSON)
                .limit(MOST_HASHED_COLUMNS)
                .mapToObj(place -> " # hash_array_extended(ARRAY[" + values.apply(place) + "], " + place + ")")
                .collect(joining("", "0::bigint", ""));
    }

    @Override
    public String dropIndex(TargetName table, String index) {
        return "DROP INDEX " + quote(table.sibling(index));
    }

    @Override
    public List<Step> alter(TargetTable altered, ColumnEdits edits) {
        return List.of(new Step(edit(altered, edits, true), null));
    }

    @Override
    public List<Step> rebuild(
            TargetTable old,
            TargetTable rebuilt,
            ColumnEdits edits,
            Table table,
            Refill refill,
            Supplier<String> spareNames) {
        boolean rekeys = !old.keyNames().equals(rebuilt.keyNames());
        List<String> statements = new ArrayList<>();
        TargetName former = old.name().sibling(spareNames.get());
        if (!refill.carried().isEmpty()) {
            statements.add("CREATE TABLE " + quote(former) + " AS TABLE " + quote(old.name()));
        }
        statements.add("DELETE FROM " + quote(old.name()));
        if (rekeys) {
            statements.add(altering(old) + "DROP CONSTRAINT IF EXISTS " + keyName(old));
            old.keyNames().forEach(name -> statements.add(altering(old) + "ALTER " + quote(name) + " DROP NOT NULL"));
        }
        statements.addAll(edit(rebuilt, edits, false));
        statements.addAll(refill.statements(this, former, rebuilt.name()));
        statements.add(dropTable(former));
        statements.addAll(rekeys ? addKey(rebuilt) : List.of());
        return List.of(new Step(statements, null));
    }

    @Override
    public Step rename(TargetName from, TargetName to, Supplier<String> spareNames) {
        if (from.schema().equals(to.schema())) {
            return Step.of("ALTER TABLE " + quote(from) + " RENAME TO " + quote(to.table()));
        }
        String spare = spareNames.get();
        return Step.of(
                "ALTER TABLE " + quote(from) + " RENAME TO " + quote(spare),
                "ALTER TABLE " + quote(from.sibling(spare)) + " SET SCHEMA " + quote(to.schema()),
                "ALTER TABLE " + quote(to.sibling(spare)) + " RENAME TO " + quote(to.table()));
    }

    @Override
    public String updateFrom(TargetName table, TargetName copy, List<ColumnEdits.Change> columns, String condition) {
        return "UPDATE " + quote(table) + " t SET "
                + columns.stream()
                        .map(column -> quote(column.to().name()) + " = c."
                                + quote(column.from().name()))
                        .collect(joining(", "))
                + " FROM " + quote(copy) + " c WHERE " + condition;
    }

    static PostgresType typeOf(Field field) {
        return PostgresType.of(field.type()).orElseThrow();
    }

    private List<String> edit(TargetTable target, ColumnEdits edits, boolean hasRows) {
        List<String> clauses = new ArrayList<>();
        edits.dropped().forEach(field -> clauses.add("DROP " + quote(field.name())));
        List<ColumnEdits.Change> renamed =
                edits.changed().stream().filter(ColumnEdits.Change::renames).toList();
        renamed.forEach(change -> clauses.add("RENAME " + quote(change.from().name()) + " TO " + passingName(change)));
        renamed.forEach(change -> clauses.add(
                "RENAME " + passingName(change) + " TO " + quote(change.to().name())));
        for (ColumnEdits.Change change : edits.changed()) {
            String name = quote(change.to().name());
            if (change.retypes()) {
                clauses.add("ALTER " + name + " TYPE " + change.to().type() + (hasRows ? "" : " USING NULL"));
            }
        }
        for (ColumnEdits.Addition addition : edits.added()) {
            String name = quote(addition.field().name());
            clauses.add("ADD " + name + " " + addition.field().type() + " DEFAULT "
                    + Objects.toString(addition.fill(), "NULL"));
            clauses.add("ALTER " + name + " DROP DEFAULT");
        }
        return clauses.stream().map(clause -> altering(target) + clause).toList();
    }

    private String passingName(ColumnEdits.Change change) {
        return quote("tailrace_" + Names.hash(change.from().name(), 16));
    }

    private String altering(TargetTable target) {
        return "ALTER TABLE " + quote(target.name()) + " ";
    }

    private String keyName(TargetTable target) {
        return quote("tailrace_key_" + target.id());
    }

    private static long mostBytes(Column column, TargetTable target) {
        DataType type = column.type();
        if (typeOf(target.field(column)) == JSON
                || type.name() == TypeName.JSON
                || type.name().isSpatial()
                || type.name() == TypeName.SET) {
            return Integer.MAX_VALUE;
        }
        return Math.max(Sizes.length(type) * (Sizes.isText(type) ? 4 : 1), SMALL_VALUE_BYTES);
    }
}
