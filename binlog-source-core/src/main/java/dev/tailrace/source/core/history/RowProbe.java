package dev.tailrace.source.core.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.client.Connection;
import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.schema.definition.CharacterSets;
import dev.tailrace.schema.sql.Sql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of two definitions some logged rows were written under, by asking the table which reading of them it
 * holds. An ALTER keeps each value with its column, so only the right reading is found. It says nothing of names.
 */
final class RowProbe {
    private static final int MAX_QUESTIONS = 20;

    private final Connection connection;
    private final TableName table;
    private final TableReader older;
    private final TableReader newer;
    private final List<Column> shared = new ArrayList<>();

    /** @param newer for the table as it is today */
    RowProbe(Connection connection, TableReader older, TableReader newer) {
        this.connection = connection;
        this.table = newer.table().name();
        this.older = older;
        this.newer = newer;
        for (Column column : newer.table().columns()) {
            if (older.table().indexOf(column.name()) >= 0) {
                shared.add(column);
            }
        }
    }

    /** Whether both readings give the same values to the columns that both have. */
    boolean readAlike(List<Event> events) {
        for (Event event : events) {
            try {
                List<Row> one = images(older, event, true);
                List<Row> other = images(newer, event, true);
                for (int i = 0; i < one.size(); i++) {
                    if (!Arrays.deepEquals(sharedValues(one.get(i)), sharedValues(other.get(i)))) {
                        return false;
                    }
                }
            } catch (DecodeException underOneOfThem) {
                return false;
            }
        }
        return true;
    }

    /** The reader whose rows the table holds while it lacks the other's; null if no row settles that. */
    @Nullable
    TableReader settle(Collection<Event> untouched) {
        int questions = 0;
        for (Event event : untouched) {
            List<String> one = conditions(older, event);
            List<String> other = conditions(newer, event);
            for (int i = 0; i < Math.max(one.size(), other.size()) && questions < MAX_QUESTIONS; i++) {
                String ifOlder = i < one.size() ? one.get(i) : "FALSE";
                String ifNewer = i < other.size() ? other.get(i) : "FALSE";
                if (!ifOlder.equals(ifNewer)) {
                    questions++;
                    boolean holdsOlder = holds(ifOlder);
                    if (holdsOlder != holds(ifNewer)) {
                        return holdsOlder ? older : newer;
                    }
                }
            }
        }
        return null;
    }

    private boolean holds(String condition) {
        try {
            return !connection
                    .query("SELECT 1 FROM " + Sql.table(table) + " WHERE " + condition + " LIMIT 1")
                    .isEmpty();
        } catch (ServerErrorException e) {
            // It may quote the row. A value that the column cannot even be compared with is not in it.
            return false;
        }
    }

    /** One for each row that the event leaves; none if it cannot be read that way. */
    private List<String> conditions(TableReader reader, Event event) {
        List<String> conditions = new ArrayList<>();
        try {
            for (Row row : images(reader, event, false)) {
                StringJoiner allOf = new StringJoiner(" AND ").add("TRUE");
                Map<String, @Nullable Object> values = row.toMap();
                for (Column column : shared) {
                    if (values.containsKey(column.name())) {
                        allOf.add(condition(column, values.get(column.name())));
                    }
                }
                conditions.add(allOf.toString());
            }
        } catch (DecodeException e) {
            conditions.clear();
        }
        return conditions;
    }

    /** Values that have no exact literal are left out. */
    private static String condition(Column column, @Nullable Object value) {
        String name = Sql.identifier(column.name());
        if (value == null) {
            return name + " IS NULL";
        } else if (value instanceof Long || value instanceof BigInteger || value instanceof BigDecimal) {
            return name + " = " + new BigDecimal(value.toString()).toPlainString();
        } else if (value instanceof byte[] bytes) {
            return name + " = " + Sql.literal(CharacterSets.BINARY, bytes);
        } else if (value instanceof List<?> labels) {
            return spelled(name, labels.stream().map(Object::toString).collect(Collectors.joining(",")));
        }
        return value instanceof String text && column.type().name() != TypeName.TIMESTAMP
                ? spelled(name, text)
                : "TRUE";
    }

    private static String spelled(String name, String text) {
        return "CONVERT(" + name + " USING utf8mb4) = " + Sql.literal(CharacterSets.BINARY, text.getBytes(UTF_8));
    }

    private @Nullable Object[] sharedValues(Row row) {
        Map<String, @Nullable Object> values = row.toMap();
        return shared.stream().map(column -> values.get(column.name())).toArray();
    }

    private static List<Row> images(TableReader reader, Event event, boolean withBefore) {
        List<Row> images = new ArrayList<>();
        reader.read(event, (type, before, after, size) -> {
            if (before != null && withBefore) {
                images.add(before);
            }
            if (after != null) {
                images.add(after);
            }
        });
        return images;
    }
}
