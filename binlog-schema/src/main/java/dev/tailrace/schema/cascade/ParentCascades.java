package dev.tailrace.schema.cascade;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails.ValueSource;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The cascades of one table's rows, until the schema changes. Each is worked out for the first row that sets off its
 * keys, and later rows allocate nothing. For one thread.
 */
public final class ParentCascades {
    /** The keys that point at the same columns of the parent, and so are set off together. */
    private static final class Referenced {
        final List<Link> links = new ArrayList<>();

        // In the table of the latest row.
        List<Column> columns = List.of();
        boolean allFound;
        boolean mayChangeUnlogged;
    }

    // A change is known by these bits, for each of the referenced in turn, after one that says whether it deletes.
    private static final int DELETES = 0;
    private static final int SET_OFF = 1;
    private static final int VALUES_MISSING = 2;

    private final CascadeGraph graph;
    private final boolean filtered;
    private final List<Referenced> referenced;
    private final Map<BitSet, Cascade> known = new HashMap<>();
    private final BitSet change = new BitSet();
    private @Nullable Table table;
    private List<Column> keyColumns = List.of();

    ParentCascades(CascadeGraph graph, List<Link> links, boolean filtered) {
        this.graph = graph;
        this.filtered = filtered;
        Map<List<String>, Referenced> byColumns = new LinkedHashMap<>();
        links.forEach(link -> byColumns
                .computeIfAbsent(link.parentColumns(), any -> new Referenced())
                .links
                .add(link));
        referenced = List.copyOf(byColumns.values());
    }

    /** Whether a key is known to act on such a change, so that the row's values matter. */
    public boolean dependsOnRow(boolean deletes) {
        for (Referenced keys : referenced) {
            for (Link link : keys.links) {
                if (link.acts(deletes)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** For a row that cannot be read. */
    public Cascade ofAnyRow(boolean deletes) {
        change.clear();
        change.set(DELETES, deletes);
        change.set(1, 1 + 2 * referenced.size());
        return ofChange();
    }

    /** @param after null for a delete */
    public Cascade of(Row before, @Nullable Row after) {
        findColumnsIn(before.table());
        change.clear();
        change.set(DELETES, after == null);
        for (int i = 0; i < referenced.size(); i++) {
            Referenced keys = referenced.get(i);
            boolean setOff = after == null || !keys.allFound;
            boolean missing = !keys.allFound;
            for (int c = 0; c < keys.columns.size(); c++) {
                Column column = keys.columns.get(c);
                boolean had = before.has(column);
                boolean hidden = after != null && keys.mayChangeUnlogged && !after.has(column);
                // A partial image of an update lacks the columns that the statement did not write.
                setOff |= hidden || (after != null && after.has(column) && (!had || before.differs(column, after)));
                missing |= hidden || !had;
            }
            change.set(2 * i + SET_OFF, setOff);
            change.set(2 * i + VALUES_MISSING, setOff && missing);
        }
        return ofChange();
    }

    /** The columns that keys point at, in the order of the table of the latest row. */
    public List<Column> keyColumns() {
        return keyColumns;
    }

    @SuppressWarnings("ReferenceEquality") // Rows share one instance.
    private void findColumnsIn(Table rows) {
        if (rows == table || referenced.isEmpty()) {
            return;
        }
        table = rows;
        TableDetails details = rows.details();
        Set<Column> all = new TreeSet<>(Comparator.comparingInt(Column::index));
        for (Referenced keys : referenced) {
            List<String> names = keys.links.get(0).reference().key().parentColumns();
            keys.columns =
                    names.stream().flatMap(name -> rows.column(name).stream()).toList();
            keys.allFound = keys.columns.size() == names.size();
            keys.mayChangeUnlogged = rows.omitsGeneratedColumns()
                    && keys.columns.stream()
                            .map(column -> details.column(column.name()).source())
                            .anyMatch(source -> source.isGenerated() || source == ValueSource.UNKNOWN);
            all.addAll(keys.columns);
        }
        keyColumns = List.copyOf(all);
    }

    private Cascade ofChange() {
        Cascade cascade = known.get(change);
        if (cascade == null) {
            cascade = walk();
            known.put((BitSet) change.clone(), cascade);
        }
        return cascade;
    }

    private Cascade walk() {
        CascadeWalk walk = new CascadeWalk(graph);
        boolean deletes = change.get(DELETES);
        for (int i = 0; i < referenced.size(); i++) {
            for (Link link : referenced.get(i).links) {
                if (change.get(2 * i + SET_OFF) && link.acts(deletes)) {
                    walk.startAt(link, deletes, !change.get(2 * i + VALUES_MISSING));
                }
            }
        }
        return walk.finish(filtered);
    }
}
