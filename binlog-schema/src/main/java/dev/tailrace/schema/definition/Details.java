package dev.tailrace.schema.definition;

import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Index;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.UniqueKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a definition that reading rows does not need. They are kept apart from the layout, so that doubt about
 * them never leaves a table unknown.
 *
 * @param uniqueKeys null if unknown
 * @param foreignKeys each {@linkplain RelativeKeys relative} to the table; null if unknown
 * @param collation what new columns inherit; null if unknown
 * @param indexNames names that indexes which are not unique may have, or may have with a number appended
 */
public record Details(
        List<ColumnDetails> columns,
        @Nullable List<UniqueKey> uniqueKeys,
        @Nullable List<ForeignKey> foreignKeys,
        @Nullable String collation,
        List<String> indexNames,
        List<Index> indexes) {
    public static final Details UNKNOWN = new Details(List.of(), null, null, null, List.of(), List.of());
    static final Details EMPTY = new Details(List.of(), List.of(), List.of(), null, List.of(), List.of());

    public Details {
        columns = List.copyOf(columns);
        uniqueKeys = sorted(uniqueKeys, UniqueKey::name);
        foreignKeys = sorted(foreignKeys, ForeignKey::name);
        indexNames = List.copyOf(indexNames);
        indexes = List.copyOf(indexes);
    }

    private static <K> @Nullable List<K> sorted(@Nullable List<K> keys, Function<K, String> name) {
        if (keys == null) {
            return null;
        }
        List<K> sorted = new ArrayList<>(keys);
        if (sorted.size() > 1) {
            sorted.sort(Comparator.comparing(name));
        }
        return List.copyOf(sorted);
    }

    /** As sinks see them. */
    public TableDetails of(TableName table) {
        return new TableDetails(columns, uniqueKeys, foreignKeys == null ? null : foreignKeysOf(table), indexes);
    }

    /** Those that are known, with their full names. */
    public List<ForeignKey> foreignKeysOf(TableName table) {
        if (foreignKeys == null || foreignKeys.isEmpty()) {
            return List.of();
        }
        return foreignKeys.stream().map(key -> RelativeKeys.resolve(key, table)).toList();
    }

    /** By the columns' names. A column that is missing is unknown. */
    public Map<String, ColumnDetails> byColumn() {
        Map<String, ColumnDetails> byName = new HashMap<>();
        for (ColumnDetails column : columns) {
            byName.put(column.name(), column);
        }
        return byName;
    }

    public Details withForeignKeys(@Nullable List<ForeignKey> others) {
        return new Details(columns, uniqueKeys, others, collation, indexNames, indexes);
    }

    /**
     * These, held against the server's for the same columns. A part that the server does not tell stays as it is.
     *
     * @param sameMoment whether the server's are of the same moment. If not, a part that differs becomes unknown.
     */
    public Details reconciledWith(Details servers, boolean sameMoment) {
        Map<String, ColumnDetails> ours = byColumn();
        List<ColumnDetails> reconciled = new ArrayList<>();
        for (ColumnDetails theirs : servers.columns) {
            ColumnDetails mine = ours.getOrDefault(theirs.name(), ColumnDetails.unknown(theirs.name()));
            reconciled.add(reconcile(mine, theirs, sameMoment));
        }
        return new Details(
                reconciled,
                !sameMoment && lackOnlyNames(uniqueKeys, servers.uniqueKeys, key -> key.named(""))
                        ? uniqueKeys
                        : choose(uniqueKeys, servers.uniqueKeys, sameMoment),
                !sameMoment && lackOnlyNames(foreignKeys, servers.foreignKeys, key -> key.named(""))
                        ? foreignKeys
                        : choose(foreignKeys, servers.foreignKeys, sameMoment),
                choose(collation, servers.collation, sameMoment),
                sameMoment ? servers.indexNames : indexNames,
                sameMoment ? servers.indexes : indexes);
    }

    private static ColumnDetails reconcile(ColumnDetails ours, ColumnDetails servers, boolean sameMoment) {
        String collation = choose(ours.collation(), servers.collation(), sameMoment);
        if (ours.source() == servers.source()) {
            return new ColumnDetails(
                    ours.name(), ours.source(), choose(ours.text(), servers.text(), sameMoment), collation);
        }
        return sameMoment
                ? new ColumnDetails(ours.name(), servers.source(), servers.text(), collation)
                : new ColumnDetails(ours.name(), ValueSource.UNKNOWN, null, collation);
    }

    private static <T> @Nullable T choose(@Nullable T ours, @Nullable T servers, boolean sameMoment) {
        if (servers == null || servers.equals(ours)) {
            return ours;
        }
        return sameMoment ? servers : null;
    }

    private static <K> boolean lackOnlyNames(
            @Nullable List<K> ours, @Nullable List<K> servers, UnaryOperator<K> unnamed) {
        if (ours == null || servers == null) {
            return false;
        }
        List<K> unmatched = new ArrayList<>(ours);
        for (K key : servers) {
            if (!unmatched.remove(key) && !unmatched.remove(unnamed.apply(key))) {
                return false;
            }
        }
        return unmatched.isEmpty();
    }

    /** Whether they are equal but for indexes that are not unique, on which no value depends. */
    public boolean sayTheSameAs(Details other) {
        return columns.equals(other.columns)
                && Objects.equals(uniqueKeys, other.uniqueKeys)
                && Objects.equals(foreignKeys, other.foreignKeys)
                && Objects.equals(collation, other.collation);
    }

    // Written out for the start's sake, as DeclaredTable's are.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Details details
                && sayTheSameAs(details)
                && indexNames.equals(details.indexNames)
                && indexes.equals(details.indexes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(columns, uniqueKeys, foreignKeys, indexNames);
    }
}
