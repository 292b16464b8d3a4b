package dev.tailrace.domain.table;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An ordinary index that is not unique.
 *
 * @param name the likeliest, where the server chose it
 */
public record Index(String name, List<String> columns) {
    public Index {
        columns = List.copyOf(columns);
    }

    // Written out for the start's sake, as TableName's are.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Index index && name.equals(index.name) && columns.equals(index.columns);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, columns);
    }
}
