package dev.tailrace.sql.undo;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@link Trail} of every chosen row, by its table's latest name. */
final class Trails {
    private final List<Trail> all = new ArrayList<>();
    private final Map<TableName, List<Trail>> byName = new HashMap<>();
    /** Those that no DDL has touched since their rows. */
    private final Map<TableName, Trail> current = new HashMap<>();

    /** By their numbers. */
    List<Trail> all() {
        return all;
    }

    Trail of(Table table) {
        Trail trail = current.get(table.name());
        if (trail != null && trail.logged().equals(table)) {
            return trail;
        }
        List<Trail> earlier = byName.computeIfAbsent(table.name(), any -> new ArrayList<>());
        for (Trail each : earlier) {
            if (!namesIn(each.today().target()).equals(namesIn(table))) {
                each.lose("its columns changed outside the binlog");
            }
        }
        trail = new Trail(all.size(), table);
        all.add(trail);
        earlier.add(trail);
        current.put(table.name(), trail);
        return trail;
    }

    private static List<String> namesIn(Table table) {
        return table.columns().stream().map(Column::name).toList();
    }

    /** The changes of one statement are one step, since tables may swap their names. */
    void follow(List<SchemaChange> statement, String when) {
        Map<TableName, List<Trail>> moved = new HashMap<>();
        for (SchemaChange change : statement) {
            List<Trail> trails = take(change.oldName());
            trails.forEach(trail -> trail.follow(change, when));
            trails.removeIf(trail -> trail.loss() != null);
            if (change.newName() != null) {
                moved.put(change.newName(), trails);
            }
        }
        moved.forEach((name, trails) -> {
            take(name).forEach(trail -> trail.lose("it was replaced " + when));
            if (!trails.isEmpty()) {
                byName.put(name, trails);
            }
        });
    }

    void dropDatabase(String database, String when) {
        for (TableName name : List.copyOf(byName.keySet())) {
            if (name.database().equals(database)) {
                take(name).forEach(trail -> trail.lose("its database was dropped " + when));
            }
        }
    }

    private List<Trail> take(@Nullable TableName name) {
        current.remove(name);
        List<Trail> trails = byName.remove(name);
        return trails == null ? new ArrayList<>() : trails;
    }
}
