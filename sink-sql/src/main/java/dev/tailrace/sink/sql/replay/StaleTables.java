package dev.tailrace.sink.sql.replay;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.sink.Mirror;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.Mapping;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Tells the engine which tables to copy again, and hears which it is going to. It outlasts connections. */
public final class StaleTables implements Mirror {
    private final Mapping mapping;
    private final Foresight foresight;
    private final Queue<TableName> unusable = new ConcurrentLinkedQueue<>();
    private final Set<TableName> due = ConcurrentHashMap.newKeySet();
    private final Set<TableName> untidy = ConcurrentHashMap.newKeySet();

    public StaleTables(Mapping mapping) {
        this.mapping = mapping;
        foresight = new Foresight(mapping);
    }

    @Override
    public Set<TableName> staleAfter(ChangeEvent change) {
        Set<TableName> stale = new HashSet<>();
        if (change instanceof StatementChange statement && DdlEffect.of(statement, mapping) == DdlEffect.COPY) {
            stale.add(requireNonNull(DdlEffect.tableOf(statement)));
        } else if (change instanceof RowChange row) {
            if (!row.cascade().isEmpty()) {
                stale.addAll(foresight.cascadeOf(row).stale());
            }
            if (!row.cascade().ofFilteredParent()
                    && row.isPartial()
                    && !foresight.imagesOf(row.definition()).suffice(row)) {
                stale.add(row.definition().name());
            }
            untidy.addAll(stale);
        }
        return stale;
    }

    @Override
    public @Nullable TableName nextUnusable() {
        return unusable.poll();
    }

    @Override
    public void noteCopyDue(TableName table) {
        due.add(table);
    }

    void requestCopy(TableName table) {
        unusable.add(table);
    }

    boolean takeCopyDue(TableName table) {
        return due.remove(table);
    }

    /** Whether an inserted row may find its key taken, or an update a unique value. Such a table is written more slowly. */
    boolean isUntidy(TableName table) {
        return untidy.contains(table);
    }

    /** Returns whether that is news. */
    boolean noteUntidy(TableName table) {
        return untidy.add(table);
    }

    /** The reading starts again. */
    void forgetCopies() {
        unusable.clear();
        due.clear();
    }
}
