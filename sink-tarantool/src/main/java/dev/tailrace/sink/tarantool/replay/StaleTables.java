package dev.tailrace.sink.tarantool.replay;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.sink.Mirror;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.tarantool.mapping.Mappings;
import java.util.Set;

/** Tells the engine which tables to copy again. */
public final class StaleTables implements Mirror {
    private final Mappings mappings;
    private final CascadePlans cascades;

    public StaleTables(Mappings mappings) {
        this.mappings = mappings;
        this.cascades = new CascadePlans(mappings);
    }

    @Override
    public Set<TableName> staleAfter(ChangeEvent change) {
        if (change instanceof StatementChange statement) {
            return Set.copyOf(StatementEffects.of(statement, mappings).stale());
        }
        return change instanceof RowChange row ? cascades.of(row).stale() : Set.of();
    }
}
