package dev.tailrace.domain.change;

import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What foreign keys can have done, without row events, because of one row's change. Rows share an instance until the
 * history changes, so a sink can prepare its replay once and cache that by identity.
 *
 * <p>To replay it, do as InnoDB does, before the next change of the transaction:
 *
 * <ul>
 *   <li>When a row is deleted, each of {@link #referencesTo} its table acts by {@code onDelete}. When a row is updated, a
 *       key acts by {@code onUpdate}, and only if the bytes of one of its parent columns change: {@code 'a'} to
 *       {@code 'A'} counts. Actions other than CASCADE and SET NULL do nothing.
 *   <li>A key acts on the child rows that equal the parent's old values, {@linkplain Reference#matchesByCollation by
 *       the columns' collation}. If one of those values is NULL, no row does. Parent columns need not be unique, and
 *       another parent row with the same values saves no child.
 *   <li>SET NULL clears all the key's columns. No other column changes, not even one with ON UPDATE CURRENT_TIMESTAMP,
 *       and no trigger fires.
 *   <li>Each child row that is deleted or updated is a parent in its turn, depth first. A row that is already being
 *       deleted is passed over, which ends a cycle. The server refuses a change that would go deeper than 15 levels, or
 *       update a table that an update above it has updated, so none of those is in the log.
 *   <li>The order of the keys is free: where it could matter, the child is {@link #inexact}.
 *   <li>A REPLACE of a parent's row is logged as the DELETE and the INSERT that it is, never as an UPDATE.
 * </ul>
 *
 * @param tables the sink's tables that it can have reached, in the order of their names
 * @param inexact those of them that no replay is sure to get right: the way to them leads through a table that the sink
 *     does not have or whose keys are unknown, the row's image lacks a parent column, a generated column may follow a
 *     changed one, or two keys compete for a column. Whatever lies below such a table is here too.
 * @param references by parent, the keys that can act on the sink's tables
 * @param ofFilteredParent whether the changed row is of a table that the sink does not include. Only a mirror gets such a
 *     change, and must replay the cascade without storing the row. Its images hold only the keys' parent columns.
 */
public record Cascade(
        List<TableName> tables,
        Set<TableName> inexact,
        Map<TableName, List<Reference>> references,
        boolean ofFilteredParent) {
    public static final Cascade NONE = new Cascade(List.of(), Set.of(), Map.of(), false);

    public Cascade {
        tables = List.copyOf(tables);
        inexact = Set.copyOf(inexact);
        references = Map.copyOf(references);
    }

    public boolean isEmpty() {
        return tables.isEmpty();
    }

    public List<Reference> referencesTo(TableName parent) {
        return references.getOrDefault(parent, List.of());
    }

    /** The tables that are wrong after a replay of only those keys that a mirror can follow. */
    public Set<TableName> staleAfterReplayOf(Predicate<Reference> followed) {
        Deque<TableName> wrong = new ArrayDeque<>(inexact);
        for (List<Reference> keys : references.values()) {
            keys.stream().filter(followed.negate()).forEach(key -> wrong.add(key.childName()));
        }
        Set<TableName> stale = new HashSet<>();
        while (!wrong.isEmpty()) {
            TableName table = wrong.remove();
            if (stale.add(table)) {
                referencesTo(table).forEach(key -> wrong.add(key.childName()));
            }
        }
        return stale;
    }
}
