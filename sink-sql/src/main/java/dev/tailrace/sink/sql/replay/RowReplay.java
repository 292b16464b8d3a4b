package dev.tailrace.sink.sql.replay;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sink.sql.state.MirroredTable;
import dev.tailrace.sink.sql.state.MirroredTables;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Routes each row to the tables in the target that take it: the live table, the shadow of a copy, or both. */
final class RowReplay {
    private final MirroredTables tables;
    private final TableLifecycle lifecycle;
    private final Applier applier;
    private final StaleTables stale;
    private final Foresight foresight;
    private final Map<TableName, Route> routes = new HashMap<>();
    private final Set<Route> unsent = new LinkedHashSet<>();

    /** @param target with the types that its columns really have */
    record Outlet(TargetTable target, boolean live, PendingRows rows) {}

    /** It holds until the table's entry changes. */
    static final class Route {
        final @Nullable Outlet live;
        final @Nullable Outlet shadow;
        private final MirroredTable entry;
        private final int revision;
        private Table table;
        private boolean queued;

        private Route(MirroredTable entry, Table table, @Nullable Outlet live, @Nullable Outlet shadow) {
            this.entry = entry;
            this.revision = entry.revision;
            this.table = table;
            this.live = live;
            this.shadow = shadow;
        }

        @SuppressWarnings("ReferenceEquality") // Rows share one instance, and equals walks every column.
        private boolean serves(Table other, boolean change) {
            if (table != other && table.equals(other)) {
                table = other;
            }
            return table == other && revision == entry.revision && (!change || shadow == null || entry.shadowChanged);
        }

        private void flush() {
            queued = false;
            if (live != null) {
                live.rows.flush();
            }
            if (shadow != null) {
                shadow.rows.flush();
            }
        }
    }

    RowReplay(
            MirroredTables tables, TableLifecycle lifecycle, Applier applier, StaleTables stale, Foresight foresight) {
        this.tables = tables;
        this.lifecycle = lifecycle;
        this.applier = applier;
        this.stale = stale;
        this.foresight = foresight;
    }

    void apply(RowChange change) {
        boolean copied = change.type() == ChangeType.SNAPSHOT;
        Route route = routeOf(change.definition(), !copied);
        if (!route.queued) {
            route.queued = true;
            unsent.add(route);
        }
        if (!copied) {
            apply(change, route.live);
            apply(change, route.shadow);
        } else if (route.shadow != null) {
            route.shadow.rows.insert(requireNonNull(change.after()), route.entry.shadowChanged);
        } else if (route.live != null && !route.live.target.key().isEmpty()) {
            // A repair's rows come without a copy. As an update, each keeps the columns that only the target has.
            route.live.rows.update(requireNonNull(change.after()), change.after());
        }
    }

    /** Sends the table's pending rows, and gives its route; null if the target has nothing of it. */
    @Nullable
    Route flushed(Table table) {
        if (tables.find(table.name()) == null) {
            return null;
        }
        Route route = routeOf(table, true);
        route.flush();
        return route;
    }

    void flush() {
        unsent.forEach(Route::flush);
        unsent.clear();
    }

    void forget(TableName table) {
        routes.remove(table);
    }

    private void apply(RowChange change, @Nullable Outlet outlet) {
        Row before = change.before();
        Row after = change.after();
        PartialImages images = change.isPartial() ? foresight.imagesOf(change.definition()) : null;
        if (outlet == null || (images != null && !images.locates(change))) {
            return; // A copy follows.
        }
        if (after == null) {
            outlet.rows.delete(requireNonNull(before));
        } else if (before == null) {
            outlet.rows.insert(
                    images == null ? after : images.complete(after),
                    stale.isUntidy(change.definition().name()));
        } else {
            outlet.rows.update(before, images == null ? after : after.over(before));
        }
    }

    private Route routeOf(Table table, boolean change) {
        Route route = routes.get(table.name());
        if (route == null || !route.serves(table, change)) {
            if (route != null) {
                route.flush();
            }
            MirroredTable entry = lifecycle.prepareForRows(table, change);
            route = new Route(entry, table, outlet(entry.current(), true, table), outlet(entry.shadow, false, table));
            routes.put(table.name(), route);
        }
        return route;
    }

    private @Nullable Outlet outlet(@Nullable TargetTable stored, boolean live, Table table) {
        if (stored == null) {
            return null;
        }
        Session session = applier.idle();
        Map<String, String> columns = session.catalogue().columns(stored.name());
        TargetTable target = ExistingTables.withActualTypes(stored, table, columns, session.dialect());
        TableSender sender = new TableSender(table, session.rows(target, table), applier, stale);
        return new Outlet(
                target,
                live,
                target.key().isEmpty()
                        ? new KeylessRows(sender)
                        : new KeyedRows(
                                sender, table, columns.size() > target.fields().size()));
    }
}
