package dev.tailrace.sink.sql.destination;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.UniqueKey;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** What a definition's details add to its key. */
public final class Keys {
    private Keys() {}

    /** For each column of the key, how many of its characters count; 0 for all, or if that is not known. */
    public static List<Integer> prefixesOf(Table table) {
        List<String> key = table.primaryKey().stream().map(Column::name).toList();
        return Objects.requireNonNullElse(table.details().uniqueKeys(), List.<UniqueKey>of()).stream()
                .filter(unique ->
                        unique.name().equals("PRIMARY") && unique.columns().size() == key.size())
                .map(UniqueKey::prefixes)
                .findFirst()
                .orElse(Collections.nCopies(key.size(), 0));
    }
}
