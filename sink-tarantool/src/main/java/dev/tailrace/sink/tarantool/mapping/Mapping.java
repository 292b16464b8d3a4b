package dev.tailrace.sink.tarantool.mapping;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Letters;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.UniqueKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table's way into a space, as configured.
 *
 * @param columns key columns first; an empty name holds a field's place and fills nothing
 * @param keyFields the field for each key column; empty for those of the space's primary index
 * @param calls the functions that run instead of a write, by their key in the configuration
 */
public record Mapping(
        TableName table, SpaceName space, List<String> columns, List<Integer> keyFields, Map<String, String> calls) {
    public static final List<String> CALLS = List.of("insert-call", "update-call", "delete-call", "truncate-call");

    static final Set<String> KEYS = Stream.concat(
                    Stream.of("database", "table", "space", "columns", "key-fields"), CALLS.stream())
            .collect(Collectors.toUnmodifiableSet());

    static Mapping from(Settings block, @Nullable Mapping previous) {
        TableName table = new TableName(block.requiredText("database"), block.requiredText("table"));
        List<String> columns = columns(block);
        List<Integer> keyFields = block.texts("key-fields").orElse(List.of()).stream()
                .map(number -> Mappings.fieldNumber(number, block, "key-fields"))
                .toList();
        if (keyFields.size() > columns.size() || Set.copyOf(keyFields).size() < keyFields.size()) {
            throw block.invalid("key-fields", "must give a different field to each of the first columns");
        }
        Map<String, String> calls = new HashMap<>();
        for (String key : CALLS) {
            block.text(key)
                    .filter(name -> !name.isBlank())
                    .ifPresent(name -> calls.put(key, block.fillSource(key, name)));
        }
        return new Mapping(table, space(block, previous), columns, keyFields, calls);
    }

    /** A function cannot tell a column that the log lacks from one to clear, so it gets only whole rows. */
    public boolean needsWholeRows() {
        return calls.containsKey("insert-call") || calls.containsKey("update-call");
    }

    public boolean maps(String column) {
        return columns.stream().anyMatch(mapped -> isSameColumn(mapped, column));
    }

    /** Whether one of the table's keys keeps these columns unique. */
    public static boolean isDeclaredUnique(Table table, List<String> names) {
        List<Column> key =
                names.stream().flatMap(name -> table.column(name).stream()).toList();
        if (!table.primaryKey().isEmpty() && key.containsAll(table.primaryKey())) {
            return true;
        }
        List<UniqueKey> declared = table.details().uniqueKeys();
        return declared != null
                && declared.stream()
                        .anyMatch(unique -> unique.expressions() == 0
                                && unique.columns().stream()
                                        .allMatch(name -> table.column(name)
                                                .filter(column -> key.contains(column) && !column.nullable())
                                                .isPresent()));
    }

    /** Whether DDL may have ended the uniqueness of the key. Only the space knows how many columns that has. */
    public boolean mayLoseUniqueness(Table before, Table after) {
        return IntStream.rangeClosed(1, columns.size())
                .mapToObj(length -> columns.subList(0, length))
                .anyMatch(key -> isDeclaredUnique(before, key) && !isDeclaredUnique(after, key));
    }

    static boolean isSameColumn(String one, String other) {
        return Letters.loosely(one).equals(Letters.loosely(other));
    }

    private static List<String> columns(Settings block) {
        List<String> columns = block.texts("columns")
                .filter(names -> !names.isEmpty())
                .orElseThrow(() -> block.invalid("columns", "must list the columns to mirror, key columns first"));
        Set<String> seen = new HashSet<>();
        for (String column : columns) {
            if (!column.isEmpty() && !seen.add(NameRules.ofAnyServer(false).foldColumn(column))) {
                throw block.invalid("columns", "has " + column + " twice");
            }
        }
        return columns;
    }

    private static SpaceName space(Settings block, @Nullable Mapping previous) {
        String name = block.text("space").orElse("");
        if (!name.isBlank()) {
            return new SpaceName(block.fillSource("space", name));
        } else if (previous == null) {
            throw block.invalid("space", "is required in the first mapping");
        }
        return previous.space;
    }
}
