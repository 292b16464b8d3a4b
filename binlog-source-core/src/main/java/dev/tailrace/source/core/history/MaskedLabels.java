package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Labels;
import dev.tailrace.schema.state.TableState;
import dev.tailrace.source.core.link.Connection;
import dev.tailrace.source.core.link.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the ENUM and SET labels that the catalogue, which is in utf8mb3, shows with {@code ?} in place of an emoji. */
final class MaskedLabels {
    private static final int ROWS_SEARCHED = 100_000;

    private final Connection connection;
    private final TableName name;

    MaskedLabels(Connection connection, TableName name) {
        this.connection = connection;
        this.name = name;
    }

    TableState reveal(DeclaredTable table) {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            DataType type = column.type();
            List<String> labels = new ArrayList<>(type.labels());
            List<Integer> masked = Labels.masked(type);
            Map<Integer, String> found = masked.isEmpty() ? Map.of() : find(column, masked);
            for (int index : masked) {
                String label = found.get(index);
                if (label == null) {
                    return TableState.unknown("the catalogue does not tell whether the ? in the label \""
                            + labels.get(index) + "\" of " + column.name() + " stands for an emoji, and no row has it");
                }
                labels.set(index, label);
            }
            columns.add(new ColumnDefinition(
                    column.name(), Labels.replaced(type, labels), column.nullable(), column.role()));
        }
        return TableState.of(table.withColumns(columns));
    }

    private Map<Integer, String> find(ColumnDefinition column, List<Integer> masked) {
        boolean set = column.type().name() == TypeName.SET;
        String quoted = Sql.identifier(column.name());
        Map<Integer, String> found = new HashMap<>();
        for (int index : masked) {
            String number = set ? Long.toUnsignedString(1L << index) : String.valueOf(index + 1);
            List<List<@Nullable String>> rows = connection.version().mariaDb()
                    ? fromVariable(quoted, number)
                    : connection.query(fromRows(quoted, number, set));
            if (!rows.isEmpty()) {
                found.put(index, requireNonNull(rows.get(0).get(0)));
            }
        }
        return found;
    }

    private List<List<@Nullable String>> fromVariable(String column, String number) {
        connection.execute("BEGIN NOT ATOMIC DECLARE label TYPE OF " + Sql.table(name) + "." + column + " DEFAULT "
                + number + "; SET @label = CONCAT(label); END");
        return connection.query("SELECT @label");
    }

    /** MySQL shows a label only in a row. In a SET, it comes after as many labels as lower bits are set. */
    private String fromRows(String column, String number, boolean set) {
        String rows = " FROM (SELECT " + column + " c FROM " + Sql.table(name) + " LIMIT " + ROWS_SEARCHED + ") r";
        return set
                ? "SELECT SUBSTRING_INDEX(SUBSTRING_INDEX(c, ',', 1 + BIT_COUNT(c & (" + number + " - 1))), ',', -1)"
                        + rows + " WHERE c & " + number + " LIMIT 1"
                : "SELECT c" + rows + " WHERE c + 0 = " + number + " LIMIT 1";
    }
}
