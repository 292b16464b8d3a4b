package dev.tailrace.sink.sql.mysql;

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
import dev.tailrace.sink.sql.destination.Keys;
import dev.tailrace.sink.sql.destination.Refill;
import dev.tailrace.sink.sql.destination.Step;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.Sizes;
import dev.tailrace.sql.mysql.MySqlLiterals;
import dev.tailrace.sql.mysql.MySqlNames;
import dev.tailrace.sql.mysql.MySqlTypes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The spelling of MySQL and MariaDB.
 *
 * @param foldsNames whether the server ignores the case of tables' names
 */
public record MySqlDialect(MySqlTypes types, boolean foldsNames) implements Dialect {
    /** The types that {@code column-types} may name. */
    public static final Map<String, String> OVERRIDES = Map.of("text", "text");

    private static final int INDEX_BYTES = 3072;
    private static final int INDEX_COLUMNS = 16;
    private static final int SMALL_VALUE_BYTES = 32;
    private static final int KEY_PREFIX = 191;

    @Override
    public String quote(String name) {
        return MySqlNames.quote(name);
    }

    @Override
    public String fitName(String name) {
        return MySqlNames.fit(name);
    }

    @Override
    public String fitColumn(String name) {
        return name;
    }

    @Override
    public String identityOf(TargetName name) {
        return foldsNames ? quote(name).toLowerCase(Locale.ROOT) : quote(name);
    }

    @Override
    public String text(String text) {
        return MySqlLiterals.of(text);
    }

    @Override
    public String bytes(byte[] bytes) {
        return "X'" + HexFormat.of().formatHex(bytes) + "'";
    }

    @Override
    public String hexOf(String column) {
        return "HEX(" + column + ")";
    }

    @Override
    public String typeOf(Table table, Column column, ColumnDetails details, String override) {
        if (override.isEmpty()) {
            return types.of(table, column, details.collation());
        }
        return switch (column.type().name()) {
            case DATE, DATETIME, TIMESTAMP, TIME, UUID, INET4, INET6 -> "varchar(45) COLLATE ascii_bin";
            case JSON -> "longtext COLLATE utf8mb4_bin";
            default ->
                throw new ConfigurationException("column-types makes text of " + table.name() + "." + column.name()
                        + ", but that is only for times, JSON, UUIDs and addresses. Narrow the pattern.");
        };
    }

    @Override
    public boolean holds(String actualType, Field field, Column column, boolean inKey) {
        return MySqlTypes.holds(actualType, field.type(), inKey);
    }

    @Override
    public String literal(Row row, Column column, Field field) {
        return MySqlLiterals.of(row, column);
    }

    @Override
    public String asLiteral(Column column, Field field) {
        String name = quote(field.name());
        DataType type = column.type();
        String literal = "QUOTE(" + name + ")";
        if (Sizes.isBinary(type)) {
            literal = "CONCAT('X', QUOTE(HEX(" + name + ")))";
        } else if (!type.charset().isEmpty()) {
            literal = "CONCAT('_utf8mb4 X', QUOTE(HEX(CONVERT(" + name + " USING utf8mb4))))";
        } else if (Sizes.signedBits(type) > 0 || type.name() == TypeName.DECIMAL) {
            literal = "CAST(" + name + " + 0 AS CHAR)";
        }
        return "IF(" + name + " IS NULL, 'NULL', " + literal + ")";
    }

    @Override
    public boolean hasTransactionalDdl() {
        return false;
    }

    @Override
    public String createStateTable(TargetName name) {
        return "CREATE TABLE IF NOT EXISTS " + quote(name)
                + " (id CHAR(64) COLLATE ascii_bin PRIMARY KEY, sink TEXT NOT NULL,"
                + " kind VARCHAR(16) NOT NULL, name TEXT NOT NULL, data LONGBLOB NOT NULL) ENGINE = InnoDB COLLATE utf8mb4_bin";
    }

    @Override
    public String replacingState() {
        return " ON DUPLICATE KEY UPDATE data = VALUES(data)";
    }

    @Override
    public String createTable(TargetTable target, Table table) {
        return target.fields().stream()
                        .map(field -> define(field, target))
                        .collect(joining(", ", "CREATE TABLE " + quote(target.name()) + " (", ""))
                + (target.key().isEmpty() ? "" : ", " + primaryKey(target, table))
                + ") ENGINE = InnoDB ROW_FORMAT = DYNAMIC";
    }

    @Override
    public List<String> addKey(TargetTable target) {
        return List.of();
    }

    @Override
    public @Nullable String indexOn(TargetTable target, List<Column> columns) {
        List<Column> parts = columns.stream()
                .takeWhile(MySqlDialect::isIndexable)
                .limit(INDEX_COLUMNS)
                .toList();
        if (parts.isEmpty()) {
            return null;
        }
        long bytes = parts.stream()
                .mapToLong(column -> Math.max(4 * Sizes.length(column.type()), SMALL_VALUE_BYTES))
                .sum();
        int most = INDEX_BYTES / 4 / (bytes <= INDEX_BYTES ? 1 : Math.max(parts.size(), 3));
        return parts.stream()
                .map(column -> {
                    long length = Sizes.length(column.type());
                    boolean whole = length <= most && !Sizes.isLargeObject(column.type());
                    return quote(target.field(column).name())
                            + (whole ? "" : "(" + Math.min(most, Math.min(length, 63)) + ")");
                })
                .collect(joining(", ", "(", ")"));
    }

    @Override
    public @Nullable String indexOnRows(TargetTable target, Table table) {
        return indexOn(
                target,
                table.columns().stream().filter(MySqlDialect::isIndexable).toList());
    }

    @Override
    public String dropIndex(TargetName table, String index) {
        return "DROP INDEX " + quote(index) + " ON " + quote(table);
    }

    @Override
    public List<Step> alter(TargetTable altered, ColumnEdits edits) {
        List<Step> steps = new ArrayList<>(List.of(altering(altered.name(), clauses(altered, edits))));
        for (ColumnEdits.Addition addition : edits.added()) {
            String column = quote(addition.field().name());
            if (addition.fill() != null) {
                steps.add(Step.of(
                        takesDefault(addition)
                                ? "ALTER TABLE " + quote(altered.name()) + " ALTER " + column + " SET DEFAULT NULL"
                                : update(altered, Map.of(addition.field(), addition.fill()))));
            }
        }
        return steps;
    }

    /** DDL cannot be rolled back, so a twin with the same indexes is altered, filled and swapped in. */
    @Override
    public List<Step> rebuild(
            TargetTable old,
            TargetTable rebuilt,
            ColumnEdits edits,
            Table table,
            Refill refill,
            Supplier<String> spareNames) {
        TargetName twin = old.name().sibling(spareNames.get());
        TargetName retired = old.name().sibling(spareNames.get());
        List<String> clauses = clauses(rebuilt, edits);
        if (!old.key().isEmpty()) {
            clauses.add(0, "DROP PRIMARY KEY");
        }
        if (!rebuilt.key().isEmpty()) {
            clauses.add("ADD " + primaryKey(rebuilt, table));
        }
        return List.of(
                Step.of("CREATE TABLE IF NOT EXISTS " + quote(twin) + " LIKE " + quote(old.name())),
                altering(twin, clauses),
                new Step(refill.statements(this, old.name(), twin), null),
                Step.changing(
                        twin,
                        "RENAME TABLE " + quote(old.name()) + " TO " + quote(retired) + ", " + quote(twin) + " TO "
                                + quote(old.name())),
                Step.of(dropTable(retired)));
    }

    @Override
    public Step rename(TargetName from, TargetName to, Supplier<String> spareNames) {
        return Step.changing(from, "RENAME TABLE " + quote(from) + " TO " + quote(to));
    }

    @Override
    public String updateFrom(TargetName table, TargetName copy, List<ColumnEdits.Change> columns, String condition) {
        return "UPDATE " + quote(table) + " t JOIN " + quote(copy) + " c ON " + condition + " SET "
                + columns.stream()
                        .map(column -> "t." + quote(column.to().name()) + " = c."
                                + quote(column.from().name()))
                        .collect(joining(", "));
    }

    /** The comment makes the definition differ even where a column is dropped and added again. */
    private Step altering(TargetName table, List<String> clauses) {
        return Step.changing(
                table,
                "ALTER TABLE " + quote(table) + " " + String.join(", ", clauses)
                        + ", COMMENT = 'Altered by Tailrace at " + Instant.now() + "'");
    }

    private List<String> clauses(TargetTable target, ColumnEdits edits) {
        List<String> clauses = new ArrayList<>();
        edits.dropped().forEach(field -> clauses.add("DROP COLUMN " + quote(field.name())));
        edits.changed()
                .forEach(change ->
                        clauses.add("CHANGE " + quote(change.from().name()) + " " + define(change.to(), target)));
        edits.added()
                .forEach(addition -> clauses.add("ADD COLUMN " + define(addition.field(), target)
                        + (takesDefault(addition) ? " DEFAULT " + addition.fill() : "")));
        return clauses;
    }

    /** MySQL allows no constant default for a TEXT or BLOB, and reads a default in hexadecimal as another charset's. */
    private static boolean takesDefault(ColumnEdits.Addition addition) {
        String fill = addition.fill();
        return fill != null && !fill.contains("X'") && !addition.field().type().matches("(?s)\\w*(text|blob)\\b.*");
    }

    /** Without a default of its own, a TIMESTAMP may be set to the time of each update. */
    private String define(Field field, TargetTable target) {
        String inKey = field.type().startsWith("timestamp") ? " NOT NULL DEFAULT 0" : " NOT NULL";
        return quote(field.name()) + " " + field.type() + (target.keyFields().contains(field) ? inKey : " NULL");
    }

    private String primaryKey(TargetTable target, Table table) {
        List<Integer> prefixes = Keys.prefixesOf(table);
        StringJoiner parts = new StringJoiner(", ", "PRIMARY KEY (", ")");
        for (int i = 0; i < prefixes.size(); i++) {
            Column column = table.primaryKey().get(i);
            int prefix = prefixes.get(i) == 0 && Sizes.isLargeObject(column.type()) ? KEY_PREFIX : prefixes.get(i);
            parts.add(quote(target.field(column).name()) + (prefix == 0 ? "" : "(" + prefix + ")"));
        }
        return parts.toString();
    }

    private static boolean isIndexable(Column column) {
        TypeName type = column.type().name();
        boolean empty = Sizes.length(column.type()) == 0;
        return !type.isSpatial() && type != TypeName.JSON && type != TypeName.VECTOR && !empty;
    }
}
