package dev.tailrace.source.core.history;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Labels;
import dev.tailrace.schema.sql.Sql;
import dev.tailrace.source.core.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ENUM and SET labels that the catalogue, which is in utf8mb3, shows with {@code ?} in place of an emoji.
 * MySQL shows a label only in a row. One that is not found stays unrevealed, which matters only once a row holds it.
 */
final class MaskedLabels {
    private static final int ROWS_SEARCHED = 100_000;

    private final Dialect dialect;
    private final Connection connection;
    private final TableName name;
    private final DeclaredTable table;

    MaskedLabels(Server server, TableName name, DeclaredTable table) {
        this.dialect = server.dialect();
        this.connection = server.connection();
        this.name = name;
        this.table = table;
    }

    DeclaredTable reveal() {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            List<String> labels = new ArrayList<>(column.type().labels());
            for (int index : Labels.masked(column.type())) {
                String found = find(column, index);
                labels.set(index, found != null ? found : Labels.unrevealed(labels.get(index)));
            }
            columns.add(new ColumnDefinition(
                    column.name(), Labels.replaced(column.type(), labels), column.nullable(), column.role()));
        }
        return table.withColumns(columns);
    }

    private @Nullable String find(ColumnDefinition column, int index) {
        boolean set = column.type().name() == TypeName.SET;
        String quoted = Sql.identifier(column.name());
        String number = set ? Long.toUnsignedString(1L << index) : String.valueOf(index + 1);
        if (dialect.has(Trait.ROW_TYPE_VARIABLES)) {
            return fromVariable(quoted, number);
        }
        String found = fromRows(quoted, number, set, "");
        List<Column> key = table.visible(name).primaryKey();
        if (found != null || key.isEmpty()) {
            return found;
        }
        // The row that made us look is likely to be among the newest.
        String backwards = key.stream()
                .map(part -> Sql.identifier(part.name()) + " DESC")
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
        return fromRows(quoted, number, set, backwards);
    }

    private @Nullable String fromVariable(String column, String number) {
        connection.execute("BEGIN NOT ATOMIC DECLARE label TYPE OF " + Sql.table(name) + "." + column + " DEFAULT "
                + number + "; SET @label = CONCAT(label); END");
        return connection.value("@label");
    }

    /** In a SET, a label comes after as many others as lower bits are set. */
    private @Nullable String fromRows(String column, String number, boolean set, String order) {
        String rows =
                " FROM (SELECT " + column + " c FROM " + Sql.table(name) + order + " LIMIT " + ROWS_SEARCHED + ") r";
        String query = set
                ? "SELECT SUBSTRING_INDEX(SUBSTRING_INDEX(c, ',', 1 + BIT_COUNT(c & (" + number + " - 1))), ',', -1)"
                        + rows + " WHERE c & " + number
                : "SELECT c" + rows + " WHERE c + 0 = " + number;
        return connection.value("(" + query + " LIMIT 1)");
    }
}
