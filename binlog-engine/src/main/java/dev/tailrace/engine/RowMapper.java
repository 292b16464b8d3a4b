package dev.tailrace.engine;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.engine.mapping.ColumnTokens;
import dev.tailrace.engine.mapping.StrictDatabind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Maps rows onto a record class with Jackson's databind. A component takes the column of its name, or of its
 * {@code @JsonProperty}, whatever the case and the underscores. Other columns are not decoded. No value is rounded, cut
 * or replaced by a default. Any thread may use a mapper, on rows of any table.
 *
 * <table>
 *   <caption>The types that a component may have</caption>
 *   <tr><th>Column <th>Component
 *   <tr><td>Integers, BIT, YEAR, DECIMAL
 *       <td>BigDecimal; BigInteger, long, int, short or byte if the value fits; boolean if it is 0 or 1
 *   <tr><td>FLOAT <td>float, double
 *   <tr><td>DOUBLE <td>double
 *   <tr><td>DATE <td>LocalDate, String
 *   <tr><td>DATETIME <td>LocalDateTime, String
 *   <tr><td>TIMESTAMP <td>Instant, OffsetDateTime in UTC, String
 *   <tr><td>TIME <td>Duration, String; LocalTime if it is a time of day
 *   <tr><td>Text, ENUM, UUID, INET4, INET6 <td>String, UUID, or an enum, whose names match in any case
 *   <tr><td>JSON, and text that holds JSON <td>String, JsonNode, a Map, a List, a Set or a record
 *   <tr><td>SET <td>A List or Set of strings or of an enum
 *   <tr><td>Binary and BLOB <td>byte[]
 *   <tr><td>Spatial types <td>Geometry
 *   <tr><td>VECTOR <td>float[]
 * </table>
 *
 * <p>NULL gives null, and only String holds a zero date. A component with {@code @JsonIgnore} takes no column. Inside a
 * JSON document databind's own rules apply: keys match components exactly, other keys are passed over, and a missing
 * key gives null. A missing key for a primitive, or a fraction for an integer, is refused. Dates and times there are
 * ISO 8601 text.
 */
public final class RowMapper<T extends Record> {
    private final Class<T> type;
    private final ObjectReader reader;
    private final List<Component> components;

    /** For the table that was seen last. */
    private volatile @Nullable Match lastMatch;

    private record Component(String name, JavaType type) {}

    /** @param columns one for each component, in their order */
    private record Match(Table table, List<Column> columns) {}

    private RowMapper(Class<T> type) {
        this.type = type;
        reader = StrictDatabind.readerFor(type);
        components = StrictDatabind.componentsOf(type).entrySet().stream()
                .map(component -> new Component(component.getKey(), component.getValue()))
                .toList();
    }

    public static <T extends Record> RowMapper<T> of(Class<T> type) {
        return new RowMapper<>(type);
    }

    /** @throws RowMappingException if a component has no column in this image, or cannot hold its value exactly */
    public T map(Row row) {
        List<Column> columns = columnsIn(row.table());
        try (TokenBuffer tokens = new TokenBuffer(reader, false)) {
            tokens.writeStartObject();
            for (int i = 0; i < columns.size(); i++) {
                write(row, columns.get(i), components.get(i), tokens);
            }
            tokens.writeEndObject();
            return reader.readValue(tokens.asParser(reader.getFactory().streamReadConstraints()));
        } catch (JsonMappingException e) {
            throw explain(e, row.table(), columns);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(Row row, Column column, Component component, TokenBuffer tokens) {
        Object value;
        try {
            value = row.get(column.name());
        } catch (NoSuchElementException e) {
            throw failure(row.table(), String.valueOf(e.getMessage()), null);
        }
        if (value == null) {
            if (component.type().isPrimitive()) {
                throw failure(
                        row.table(),
                        "The column " + column.name() + " is NULL, which " + describe(component)
                                + " cannot hold. Use the boxed type.",
                        null);
            }
            // Left out, since a JsonNode would take a null token for a document that says null.
            return;
        }
        try {
            tokens.writeFieldName(component.name());
            ColumnTokens.write(column, value, component.type(), tokens);
        } catch (IOException | ArithmeticException | IllegalArgumentException e) {
            throw misfit(row.table(), column, component);
        }
    }

    /** Databind's own messages quote values, so they are neither shown nor kept as a cause. */
    private RowMappingException explain(JsonMappingException e, Table table, List<Column> columns) {
        String name = e.getPath().isEmpty() ? null : e.getPath().get(0).getFieldName();
        for (int i = 0; i < components.size(); i++) {
            if (components.get(i).name().equals(name)) {
                return misfit(table, columns.get(i), components.get(i));
            }
        }
        return e instanceof ValueInstantiationException
                ? failure(table, "Its constructor threw the exception that is this one's cause.", e.getCause())
                : failure(table, "Databind cannot build it. Check its components' types and annotations.", null);
    }

    @SuppressWarnings("ReferenceEquality") // Rows share one table for as long as it keeps its shape.
    private List<Column> columnsIn(Table table) {
        Match match = lastMatch;
        if (match == null || match.table() != table) {
            match = new Match(
                    table,
                    components.stream()
                            .map(component -> columnFor(component, table))
                            .toList());
            lastMatch = match;
        }
        return match.columns();
    }

    private Column columnFor(Component component, Table table) {
        int exact = table.indexOf(component.name());
        if (exact >= 0) {
            return table.columns().get(exact);
        }
        List<Column> alike = table.columns().stream()
                .filter(column -> loosely(column.name()).equals(loosely(component.name())))
                .toList();
        if (alike.size() != 1) {
            throw failure(
                    table,
                    (alike.isEmpty() ? "No column" : "More than one column") + " matches " + describe(component)
                            + ". Name one of "
                            + table.columns().stream().map(Column::name).toList()
                            + " with @JsonProperty.",
                    null);
        }
        return alike.get(0);
    }

    private static String loosely(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    private RowMappingException misfit(Table table, Column column, Component component) {
        return failure(
                table,
                "The value of the " + column.type().name() + (column.type().unsigned() ? " UNSIGNED" : "") + " column "
                        + column.name() + " does not fit " + describe(component) + ". A component of type "
                        + ColumnTokens.safeType(column) + " holds every value of that column.",
                null);
    }

    private static String describe(Component component) {
        return "the component '" + component.type().getRawClass().getSimpleName() + " " + component.name() + "'";
    }

    private RowMappingException failure(Table table, String reason, @Nullable Throwable cause) {
        return new RowMappingException(
                "Cannot map a row of " + table.name() + " onto " + type.getSimpleName() + ". " + reason, cause);
    }
}
