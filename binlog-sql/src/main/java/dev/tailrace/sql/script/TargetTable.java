package dev.tailrace.sql.script;

import java.util.ArrayList;
import dev.tailrace.domain.table.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;

/**
 * The table to which a script writes the rows of a logged one.
 *
 * @param names from the name of each logged column that is still there to its name in the target
 * @param untouched columns of the target that the logged rows lack, and that have their default unless someone set them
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
            logged.columns().stream().filter(column -> exact.equals(names.get(column.name()))).forEach(found::add);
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
                .filter(column -> column.type().name() == TypeName.TIMESTAMP || column.type().name() == TypeName.DATETIME)
                .map(Column::name)
                .filter(name -> !details.column(name).source().isGenerated())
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
