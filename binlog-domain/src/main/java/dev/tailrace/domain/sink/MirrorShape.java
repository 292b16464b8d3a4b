package dev.tailrace.domain.sink;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a mirror's settings have it hold one table.
 *
 * @param key the columns that tell its rows apart; empty if it may hold equal rows
 * @param values its other columns
 * @param zone in which it spells a TIMESTAMP
 * @param inPlaceOfNull the {@code Long}, {@code Double} or {@code String} that it holds for a column's NULL
 * @param obstacle a sentence that says why the table cannot be compared; null if it can
 */
public record MirrorShape(
        List<Column> key,
        List<Column> values,
        ZoneId zone,
        Map<Column, Object> inPlaceOfNull,
        BlankRows blankRows,
        @Nullable String obstacle) {

    /** What a row means whose values are all NULL, where tables share the mirror's rows. */
    public enum BlankRows {
        ARE_ROWS,
        /** The mirror may hold one for the sake of another table. */
        MAY_STAND_FOR_NONE,
        /** It may also hold none for one. */
        ARE_LIKE_NONE
    }

    public static MirrorShape whole(Table table) {
        List<Column> values = new ArrayList<>(table.columns());
        values.removeAll(table.primaryKey());
        return new MirrorShape(table.primaryKey(), values, ZoneOffset.UTC, Map.of(), BlankRows.ARE_ROWS, null);
    }

    public static MirrorShape notComparable(String obstacle) {
        return new MirrorShape(List.of(), List.of(), ZoneOffset.UTC, Map.of(), BlankRows.ARE_ROWS, obstacle);
    }
}
