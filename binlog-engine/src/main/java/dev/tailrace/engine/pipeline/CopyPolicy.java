package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.Mirror;
import dev.tailrace.domain.table.TableName;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one sink wants of snapshots.
 *
 * @param mirror says which tables to copy again; null for none
 */
record CopyPolicy(boolean takesMarkers, @Nullable Mirror mirror) {
    static CopyPolicy of(ChangeSink sink, boolean whenStale) {
        Optional<Mirror> own = sink.mirror();
        return new CopyPolicy(
                own.isPresent() || sink.takesSnapshotMarkers(),
                own.orElse(whenStale ? CopyPolicy::changedWithoutEvents : null));
    }

    /** For a consumer that is taken to follow names, columns and TRUNCATE, and no more. */
    private static Set<TableName> changedWithoutEvents(ChangeEvent change) {
        if (change instanceof RowChange row) {
            return Set.copyOf(row.cascades());
        }
        SchemaChange ddl = change instanceof StatementChange statement ? statement.schemaChange() : null;
        TableName table = ddl == null ? null : ddl.newName();
        boolean stale = ddl != null && ddl.changesRows() && ddl.kind() != SchemaChange.Kind.TRUNCATE_TABLE;
        return stale && table != null ? Set.of(table) : Set.of();
    }
}
