package dev.tailrace.sink.sql.destination;

import java.util.List;

/**
 * What a table holds once it is rebuilt: the rows of a copy, and its former values in the columns that the copy lacks.
 *
 * @param carried those columns, each with its former name and its new one
 * @param key the columns by which a row finds its former self
 */
public record Refill(TargetTable copy, List<ColumnEdits.Change> carried, List<String> key) {
    public List<String> statements(Dialect dialect, TargetName former, TargetName empty) {
        String insert = dialect.copyRows(copy, empty);
        return carried.isEmpty()
                ? List.of(insert)
                : List.of(insert, dialect.updateFrom(empty, former, carried, dialect.sameKey(key, "t")));
    }
}
