package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.source.core.event.LittleEndian;
import dev.tailrace.source.core.link.Sql;
import dev.tailrace.source.core.value.SelectedReaders;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The SELECTs that page through one table by its key. */
public record Paging(Table table, List<Column> key) {
    /** By the primary key, or else the first unique key that could be one. Null if there is neither. */
    static @Nullable Paging of(TableName name, DeclaredTable declared) {
        Table table = declared.ofRows(name);
        for (List<String> names : declared.identifyingKeys()) {
            List<Column> key =
                    names.stream().map(part -> table.column(part).orElseThrow()).toList();
            if (key.stream().noneMatch(column -> column.type().name().isSpatial())) {
                return new Paging(table, key);
            }
        }
        return null;
    }

    /** @param definitions gives null for a table that is not known, which then does not count */
    public static List<TableName> keylessAmong(
            List<TableName> tables, Function<TableName, @Nullable DeclaredTable> definitions) {
        List<TableName> keyless = new ArrayList<>();
        for (TableName table : tables) {
            DeclaredTable known = definitions.apply(table);
            if (known != null && of(table, known) == null) {
                keyless.add(table);
            }
        }
        return keyless;
    }

    public static TailraceException keyless(Collection<TableName> tables) {
        return new TailraceException("A snapshot cannot copy "
                + tables.stream().map(TableName::toString).collect(Collectors.joining(", "))
                + ": without a primary key, or a unique key over NOT NULL columns, a copied row cannot be matched with"
                + " its changes. Add such a key, or put the table in the sink's 'exclude'.");
    }

    List<String> keyNames() {
        return key.stream().map(Column::name).toList();
    }

    /** All that decides the order of a key that is made of integers; empty for any other. */
    Optional<String> integerKeyOrder() {
        StringBuilder description = new StringBuilder();
        for (Column column : key) {
            DataType type = column.type();
            if (!type.name().isInteger()) {
                return Optional.empty();
            }
            description.append(List.of(column.name(), type.name() + (type.unsigned() ? " UNSIGNED" : "")));
        }
        return Optional.of(description.toString());
    }

    /** The first rows after a key, or from the start. */
    String selectAfter(@Nullable Key cursor, int limit) {
        // Spelled out, because the servers scan the whole index for (a, b) > (1, 2).
        StringJoiner anyOf = new StringJoiner(" OR ", " WHERE ", "").setEmptyValue("");
        for (int equal = 0; cursor != null && equal < key.size(); equal++) {
            anyOf.add(compare(cursor, equal, " > "));
        }
        String order = key.stream().map(column -> Sql.identifier(column.name())).collect(Collectors.joining(", "));
        return select() + anyOf + " ORDER BY " + order + " LIMIT " + limit;
    }

    String selectEach(Collection<Key> keys) {
        return select() + " WHERE "
                + keys.stream()
                        .map(each -> compare(each, key.size() - 1, " = "))
                        .collect(Collectors.joining(" OR "));
    }

    private String compare(Key values, int equalParts, String operator) {
        StringJoiner allOf = new StringJoiner(" AND ", "(", ")");
        for (int i = 0; i <= equalParts; i++) {
            allOf.add(Sql.identifier(key.get(i).name())
                    + (i < equalParts ? " = " : operator)
                    + values.literals().get(i));
        }
        return allOf.toString();
    }

    private String select() {
        StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + Sql.table(table.name()));
        for (Column column : table.columns()) {
            String name = Sql.identifier(column.name());
            select.add(SelectedReaders.needsNumber(column) ? "CAST(" + name + " AS UNSIGNED)" : name);
        }
        return select.toString();
    }

    /** The row's key as it is stored. Text that went through UTF-8 and back could be other text, and sort elsewhere. */
    Key cursorAt(RowLayout layout, byte[] row) {
        Map<String, @Nullable Object> values = layout.only(key).row(row).toMap();
        List<String> literals = new ArrayList<>();
        for (Column column : key) {
            byte[] stored = layout.value(row, column);
            if (SelectedReaders.needsNumber(column)) {
                literals.add(Long.toUnsignedString(LittleEndian.unsigned(stored, 0, stored.length)));
            } else if (!column.type().charset().isEmpty()) {
                literals.add(Sql.literal(column.type().charset(), stored));
            } else {
                literals.add(Key.literal(table, column.name(), requireNonNull(values.get(column.name()))));
            }
        }
        return new Key(literals);
    }
}
