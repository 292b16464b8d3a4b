package dev.tailrace.domain.table;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A unique key, or the primary key, whose name is {@code PRIMARY}.
 *
 * @param name empty if the server chose it and it is not known
 * @param prefixes for each column, how many of its characters count; 0 for all
 * @param expressions how many parts it has besides its columns
 */
public record UniqueKey(String name, List<String> columns, List<Integer> prefixes, int expressions) {
    public UniqueKey {
        columns = List.copyOf(columns);
        prefixes = List.copyOf(prefixes);
    }

    public UniqueKey named(String other) {
        return new UniqueKey(other, columns, prefixes, expressions);
    }

    // Written out for the start's sake, as TableName's are.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UniqueKey key
                && name.equals(key.name)
                && columns.equals(key.columns)
                && prefixes.equals(key.prefixes)
                && expressions == key.expressions;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, columns);
    }
}
