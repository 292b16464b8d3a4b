package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TypeName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the server orders one table's key. Paging by {@code key > last ORDER BY key LIMIT n} visits every row only if
 * the sort and the comparison agree. They do for numbers and times, and for strings that are read from an index in its
 * own order. A sort looks only at the start of a string's weights, and a SET is compared as a signed number.
 *
 * <p>Ranges are slow. Each costs one or two scans of the table if the first column is a SET, has a prefix or is a CHAR
 * under a nopad collation, and otherwise a sort of the remaining keys.
 *
 * @param description all that decides the order, as it is stored with a cursor
 * @param index the index that holds the key in order, where a sort would not do
 * @param prefixes for each column that must not be looked up in its index, how many of its characters count
 * @param needsRanges whether the table must be cut into ranges by comparisons alone
 */
record KeyOrder(String description, @Nullable String index, Map<String, Integer> prefixes, boolean needsRanges) {
    static KeyOrder of(Paging paging, TableQueries queries) {
        // Asking takes the server longer than sending a small table, and integers have no collation to ask about.
        Optional<String> ofIntegers = paging.integerKeyOrder();
        if (ofIntegers.isPresent()) {
            return new KeyOrder(ofIntegers.get(), null, Map.of(), false);
        }
        List<TableQueries.KeyColumn> columns = queries.keyColumns(paging);
        Map<String, Integer> prefixes = new TreeMap<>();
        boolean hasSet = false;
        boolean hasString = false;
        for (int i = 0; i < columns.size(); i++) {
            Column column = paging.key().get(i);
            hasSet |= column.type().name() == TypeName.SET;
            hasString |= isString(column.type().name());
            // MariaDB pads such a column with spaces in its index, but not in a comparison.
            if (column.type().name() == TypeName.CHAR
                    && columns.get(i).collation().contains("_nopad_")) {
                prefixes.put(column.name(), column.type().length());
            }
        }
        String index = hasString ? orderedIndex(paging, queries, prefixes) : null;
        if (hasSet || !prefixes.isEmpty() || (hasString && index == null)) {
            return new KeyOrder(spell(columns) + " in ranges " + prefixes, null, prefixes, true);
        }
        return new KeyOrder(spell(columns), index, prefixes, false);
    }

    /** Whether the copy's cursor was taken in this order. */
    boolean continues(TableCopy copy, Paging paging, TableQueries queries) {
        // The checkpoint's format also allows the server's spelling of an integer key.
        return copy.isOrderedBy(description)
                || (paging.integerKeyOrder().isPresent() && copy.isOrderedBy(spell(queries.keyColumns(paging))));
    }

    private static String spell(List<TableQueries.KeyColumn> columns) {
        return columns.stream().map(TableQueries.KeyColumn::spelling).collect(Collectors.joining());
    }

    /** The key's index, if it can be read in the order of its columns. Adds the prefixes that it has. */
    private static @Nullable String orderedIndex(Paging paging, TableQueries queries, Map<String, Integer> prefixes) {
        List<Map<String, String>> parts =
                indexOver(paging.keyNames(), queries.indexes(paging.table().name()));
        boolean inOrder = !parts.isEmpty();
        for (Map<String, String> part : parts) {
            String prefix = part.getOrDefault("Sub_part", "");
            String direction = part.getOrDefault("Collation", "");
            if (!prefix.isEmpty()) {
                prefixes.put(requireNonNull(part.get("Column_name")), Integer.valueOf(prefix));
            }
            // A hash index has no direction.
            inOrder &= !direction.isEmpty()
                    && direction.equals(parts.get(0).get("Collation"))
                    && !"NO".equals(part.get("Visible"))
                    && !"YES".equals(part.get("Ignored"));
        }
        return inOrder ? parts.get(0).get("Key_name") : null;
    }

    private static boolean isString(TypeName type) {
        return switch (type) {
            case DECIMAL, FLOAT, DOUBLE, BIT, YEAR, DATE, TIME, DATETIME, TIMESTAMP, ENUM, SET -> false;
            default -> !type.isInteger();
        };
    }

    /** The first parts of a unique index that begins with these columns. A versioned table's has one more. */
    private static List<Map<String, String>> indexOver(List<String> columns, List<Map<String, String>> allParts) {
        Map<String, List<Map<String, String>>> indexes = new LinkedHashMap<>();
        for (Map<String, String> part : allParts) {
            if ("0".equals(part.get("Non_unique"))) {
                indexes.computeIfAbsent(part.get("Key_name"), any -> new ArrayList<>())
                        .add(part);
            }
        }
        for (List<Map<String, String>> parts : indexes.values()) {
            List<Map<String, String>> first = parts.subList(0, Math.min(columns.size(), parts.size()));
            if (first.stream().map(part -> part.get("Column_name")).toList().equals(columns)) {
                return first;
            }
        }
        return List.of();
    }
}
