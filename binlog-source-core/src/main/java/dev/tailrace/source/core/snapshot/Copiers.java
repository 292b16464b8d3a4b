package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.table.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tables that are being copied, in the order in which they were begun. */
final class Copiers {
    private static final int MOST_WAITING_TABLES = 8;

    private final Map<TableName, Copier> byTable = new LinkedHashMap<>();
    private final int threads;

    Copiers(int threads) {
        this.threads = threads;
    }

    void add(Copier copier) {
        byTable.put(copier.copy().name, copier);
    }

    @Nullable
    Copier of(TableName table) {
        return byTable.get(table);
    }

    boolean isEmpty() {
        return byTable.isEmpty();
    }

    @Nullable
    Copier first(Predicate<Copier> wanted) {
        for (Copier copier : byTable.values()) {
            if (wanted.test(copier)) {
                return copier;
            }
        }
        return null;
    }

    /** One answer more than there are threads may be held, to be released while they all work. */
    boolean haveRoomForAnswer() {
        return byTable.values().stream().mapToInt(Copier::held).sum() <= threads;
    }

    /** There is a table for each thread. One that waits to try again does not count. */
    boolean haveRoomForTable() {
        return byTable.size() < threads + MOST_WAITING_TABLES
                && byTable.values().stream().filter(copier -> copier.held() > 0).count() < threads;
    }

    /** Voids what was read of the tables, and what was worked out about them. */
    void drop(Predicate<TableName> tables) {
        dropIf(copier -> tables.test(copier.copy().name));
    }

    /** A copy that has ended or started over is no longer the plan's. */
    void keepOnlyThoseOf(SnapshotPlan plan) {
        dropIf(copier -> !copier.copy().equals(plan.copyOf(copier.copy().name)));
    }

    private void dropIf(Predicate<Copier> stale) {
        for (Copier copier : List.copyOf(byTable.values())) {
            if (stale.test(copier)) {
                copier.close();
                byTable.remove(copier.copy().name);
            }
        }
    }
}
