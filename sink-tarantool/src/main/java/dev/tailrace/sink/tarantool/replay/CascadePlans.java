package dev.tailrace.sink.tarantool.replay;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.tarantool.mapping.Mappings;
import java.util.HashMap;
import java.util.Map;

/** Keeps the latest plan for each parent table. It belongs to one thread. */
public final class CascadePlans {
    private final Mappings mappings;
    private final Map<TableName, CascadePlan> ofDeletes = new HashMap<>();
    private final Map<TableName, CascadePlan> ofUpdates = new HashMap<>();

    public CascadePlans(Mappings mappings) {
        this.mappings = mappings;
    }

    public CascadePlan of(RowChange change) {
        return (change.after() == null ? ofDeletes : ofUpdates)
                .compute(
                        change.definition().name(),
                        (parent, last) -> last != null && last.fits(change) ? last : new CascadePlan(change, mappings));
    }
}
