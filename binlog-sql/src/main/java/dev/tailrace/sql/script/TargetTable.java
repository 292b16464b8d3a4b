package dev.tailrace.sql.script;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.sql.mysql.MySqlNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The table to which a script writes the rows of a logged one.
 *
 * @param names from the name of each logged column that is still there to its name in the target
 * @param untouched columns of the target that the logged rows lack, and that have a known value unless someone set them
 */
public record TargetTable(Table logged, Table target, Map<String, String> names, Set<String> untouched) {
    public TargetTable {
        names = Map.copyOf(names);
        untouched = Set.copyOf(untouched);
    }

    public static TargetTable same(Table table) {
        Map<String, String> names = new HashMap<>();
        table.columns().forEach(column -> names.put(column.name(), column.name()));
        return new TargetTable(table, table, names, Set.of());
    }

    /** The logged columns behind these of the target, whatever the names' case; none unless all were logged. */
    public List<Column> loggedAs(List<String> targetNames) {
        List<Column> found = new ArrayList<>();
        for (String name : targetNames) {
            String exact = target.column(name).map(Column::name).orElse("");
            logged.columns().stream()
                    .filter(column -> exact.equals(names.get(column.name())))
                    .forEach(found::add);
        }
        return found.size() == targetNames.size() ? found : List.of();
    }

    /** The logged columns that find one row in the target. Empty if none do. */
    public List<Column> key() {
        return loggedAs(target.primaryKey().stream().map(Column::name).toList());
    }

    List<TargetColumn> columns() {
        TableDetails details = target.details();
        List<TargetColumn> columns = new ArrayList<>();
        for (Column column : logged.columns()) {
            String name = names.get(column.name());
            if (name != null) {
                boolean generated = details.column(name).source().isGenerated();
                columns.add(new TargetColumn(column, target.column(name).orElseThrow(), generated));
            }
        }
        return columns;
    }

    /** Those of the target that may have ON UPDATE CURRENT_TIMESTAMP, which only an assignment keeps from acting. */
    List<String> clocks() {
        TableDetails details = target.details();
        return target.columns().stream()
                .filter(column -> column.type().name() == TypeName.TIMESTAMP
                        || column.type().name() == TypeName.DATETIME)
                .map(Column::name)
                .filter(name -> !details.column(name).source().isGenerated())
                .toList();
    }

    /** Conditions, each behind an AND, that the {@link #untouched} columns have what the ALTER filled them with. */
    String stillUntouched() {
        StringBuilder conditions = new StringBuilder();
        for (Column column : target.columns()) {
            if (untouched.contains(column.name())) {
                conditions
                        .append(" AND ")
                        .append(asFilled(
                                column, target.details().column(column.name()).source()));
            }
        }
        return conditions.toString();
    }

    /** The condition that a column has what an ALTER that adds it puts there. Null if that is not known. */
    public static @Nullable String asFilled(Column column, ValueSource source) {
        String name = MySqlNames.quote(column.name());
        if (source == ValueSource.CONSTANT || (source == ValueSource.NONE && column.nullable())) {
            return name + " <=> DEFAULT(" + name + ")";
        } else if (source != ValueSource.NONE) {
            return null;
        }
        return switch (column.type().name()) {
            case TINYINT,
                    SMALLINT,
                    MEDIUMINT,
                    INT,
                    BIGINT,
                    DECIMAL,
                    FLOAT,
                    DOUBLE,
                    BIT,
                    YEAR,
                    DATE,
                    TIME,
                    DATETIME,
                    SET -> name + " + 0 = 0";
            case ENUM -> name + " + 0 = 1";
            case CHAR, VARCHAR, TINYTEXT, TEXT, MEDIUMTEXT, LONGTEXT, VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB ->
                "LENGTH(" + name + ") = 0";
            default -> null;
        };
    }

    /** The columns that were added, and of which nothing tells whether someone has set them since. */
    public List<String> uncheckable() {
        return target.columns().stream()
                .map(Column::name)
                .filter(name -> !names.containsValue(name) && !untouched.contains(name))
                .filter(name -> !target.details().column(name).source().isGenerated())
                .toList();
    }

    /** Whether a column was added that only a lenient INSERT fills, as the ALTER did, with its type's empty value. */
    boolean lacksDefault() {
        TableDetails details = target.details();
        return target.columns().stream()
                .anyMatch(column -> !names.containsValue(column.name())
                        && !column.nullable()
                        && details.column(column.name()).source() == ValueSource.NONE);
    }
}
