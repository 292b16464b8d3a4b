package dev.tailrace.sql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.row.DefaultValues;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that the server gives a table's columns when nothing else does, as far as the definition proves them. Any
 * other column is NULL here. Only plainly spelled constants count, since the server rounds and converts the rest.
 */
public final class DefaultRow implements Row {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,65}(\\.\\d{1,38})?");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,18}(\\.0+)?");
    private static final Pattern DATE_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d(\\.0+)?)?");

    private final Table table;
    private final List<@Nullable Consumer<ValueVisitor>> values = new ArrayList<>();

    public DefaultRow(Table table) {
        this.table = table;
        TableDetails details = table.details();
        for (Column column : table.columns()) {
            values.add(valueOf(column, details.column(column.name())));
        }
    }

    public boolean knows(Column column) {
        return values.get(column.index()) != null;
    }

    @Override
    public Table table() {
        return table;
    }

    @Override
    public void accept(ValueVisitor visitor) {
        table.columns().forEach(column -> accept(column, visitor));
    }

    @Override
    public void accept(Column column, ValueVisitor visitor) {
        Consumer<ValueVisitor> value = values.get(column.index());
        if (value == null) {
            visitor.visitNull(column);
        } else {
            value.accept(visitor);
        }
    }

    @Override
    public boolean has(Column column) {
        return true;
    }

    private static @Nullable Consumer<ValueVisitor> valueOf(Column column, ColumnDetails details) {
        if (details.source() == ColumnDetails.ValueSource.NONE && column.nullable()) {
            return visitor -> visitor.visitNull(column);
        }
        String text = switch (details.source()) {
            case CONSTANT -> details.text();
            case NONE -> implicitDefault(column.type());
            default -> null;
        };
        return text != null && isPlain(column.type(), text) ? DefaultValues.of(column, text) : null;
    }

    private static @Nullable String implicitDefault(DataType type) {
        return switch (type.name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, BIT, DECIMAL, FLOAT, DOUBLE -> "0";
            case DATE, DATETIME -> "0000-00-00";
            case ENUM -> type.labels().get(0);
            case SET -> "";
            default -> Sizes.length(type) >= 0 ? "" : null;
        };
    }

    private static boolean isPlain(DataType type, String text) {
        return switch (type.name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, BIT, DECIMAL ->
                NUMBER.matcher(text).matches();
            case FLOAT, DOUBLE -> WHOLE_NUMBER.matcher(text).matches();
            case DATE, DATETIME -> DATE_TIME.matcher(text).matches();
            case ENUM -> type.labels().contains(text) && !type.charset().equals("binary");
            case SET -> text.isEmpty() && !type.labels().contains("");
            case BINARY -> false;
            case VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB -> text.isEmpty();
            default ->
                Sizes.isText(type)
                        && !text.endsWith(" ")
                        && (US_ASCII.newEncoder().canEncode(text)
                                || type.charset().equals("utf8mb4"));
        };
    }
}
