package dev.tailrace.sink.tarantool.tuple;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.tarantool.mapping.Layout;
import dev.tailrace.sink.tarantool.mapping.Mappings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds where a table's rows go. */
final class Targets {
    private final Mappings mappings;
    private final Map<Integer, Target> byNumber = new HashMap<>();
    private final Map<Integer, TableName> spellings = new HashMap<>();

    record Target(Layout layout, Layout.Member member) {
        int number() {
            return member.number();
        }
    }

    Targets(Mappings mappings, List<Layout> layouts) {
        this.mappings = mappings;
        for (Layout layout : layouts) {
            layout.members().forEach(member -> byNumber.put(member.number(), new Target(layout, member)));
        }
    }

    /** @param table as the server spells it */
    Target of(TableName table) {
        Target target = byNumber.get(mappings.indexOf(table));
        if (target == null) {
            throw new IllegalArgumentException(table + " is not mapped");
        }
        TableName earlier = spellings.putIfAbsent(target.number(), table);
        if (earlier != null && !earlier.equals(table)) {
            throw new TailraceException("The tables " + earlier + " and " + table
                    + " differ only in letter case, so both match one mapping. Give each its own, spelled exactly.");
        }
        return target;
    }
}
