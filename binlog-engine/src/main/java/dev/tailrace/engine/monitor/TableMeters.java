package dev.tailrace.engine.monitor;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.source.CopyState;
import dev.tailrace.domain.source.CopyState.Phase;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.table.TableName;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a sink has acknowledged of each table that has had a copy or an event. A sink has these only while it is
 * monitored, since they take a look at every event. Any thread may call.
 */
final class TableMeters {
    /** Those that an operator would look for come first. */
    private static final Comparator<Meter> BY_INTEREST = Comparator.comparingInt(Meter::rank)
            .thenComparingLong(meter -> -meter.changes)
            .thenComparing(meter -> meter.table.table())
            .thenComparing(meter -> meter.table.database());

    private static final class Meter {
        final TableName table;
        Phase phase = Phase.FOLLOWING;
        long copiedRows;
        long changes;
        long unacknowledged;

        Meter(TableName table) {
            this.table = table;
        }

        int rank() {
            if (phase == Phase.COPYING) {
                return 0;
            }
            if (unacknowledged > 0) {
                return 1;
            }
            return phase == Phase.WAITING ? 2 : 3;
        }

        TableStatus status(TableLag lag) {
            return new TableStatus(
                    table, phase, copiedRows, changes, unacknowledged > 0 ? lag.ofRead() : lag.ofUnread());
        }
    }

    /**
     * @param ofRead of a table whose events await their acknowledgement
     * @param ofUnread of any other, which can lack only what has not been read
     */
    record TableLag(double ofRead, double ofUnread) {}

    private final Source source;
    private final Map<TableName, Meter> meters = new HashMap<>();
    private final Set<TableName> exported = new LinkedHashSet<>();

    TableMeters(Source source) {
        this.source = source;
    }

    synchronized void resumed(Checkpoint checkpoint) {
        source.copiesIn(checkpoint).forEach(copy -> note(meterOf(copy.table()), copy));
    }

    synchronized void handedOver(List<ChangeEvent> events) {
        forEachRun(events, (meter, first, length) -> {
            meter.unacknowledged += length;
            // The entry that made the copy due may be held up with it.
            if (first.type() == ChangeType.SNAPSHOT_START && meter.phase == Phase.FOLLOWING) {
                meter.phase = Phase.WAITING;
                meter.copiedRows = 0;
            }
        });
    }

    synchronized void acknowledged(List<ChangeEvent> events, List<CheckpointEntry> entries) {
        for (CheckpointEntry entry : entries) {
            // An entry is also removed when its table is dropped or left out, which must not bring the table back.
            source.copyIn(entry)
                    .filter(copy -> entry.value() != null || meters.containsKey(copy.table()))
                    .ifPresent(copy -> note(meterOf(copy.table()), copy));
        }
        forEachRun(events, (meter, first, length) -> {
            meter.unacknowledged -= length;
            meter.changes += first.type().isOfSnapshot() ? 0 : length;
        });
        for (ChangeEvent event : events) {
            if (event instanceof StatementChange statement) {
                forgetDropped(statement);
            }
        }
    }

    synchronized void discarded() {
        meters.values().forEach(meter -> meter.unacknowledged = 0);
    }

    synchronized long count(Phase phase) {
        return meters.values().stream().filter(meter -> meter.phase == phase).count();
    }

    synchronized List<TableStatus> mostInteresting(int limit, TableLag lag) {
        return first(limit, meter -> true).stream()
                .map(meter -> meter.status(lag))
                .toList();
    }

    /** A table keeps its place for good, even once it is dropped, so that no more than so many are ever named. */
    synchronized List<TableStatus> exported(int limit, TableLag lag) {
        if (exported.size() < limit) {
            first(limit - exported.size(), meter -> !exported.contains(meter.table))
                    .forEach(meter -> exported.add(meter.table));
        }
        return exported.stream()
                .map(meters::get)
                .filter(Objects::nonNull)
                .map(meter -> meter.status(lag))
                .toList();
    }

    /** Without sorting them all, for the pipeline's threads wait meanwhile. */
    private List<Meter> first(int limit, Predicate<Meter> eligible) {
        TreeSet<Meter> first = new TreeSet<>(BY_INTEREST);
        for (Meter meter : meters.values()) {
            if (eligible.test(meter) && (first.size() < limit || BY_INTEREST.compare(meter, first.last()) < 0)) {
                first.add(meter);
                if (first.size() > limit) {
                    first.pollLast();
                }
            }
        }
        return List.copyOf(first);
    }

    private static void note(Meter meter, CopyState copy) {
        meter.phase = copy.phase();
        if (copy.phase() != Phase.FOLLOWING || copy.rows() > 0) {
            meter.copiedRows = copy.rows();
        }
    }

    private void forgetDropped(StatementChange statement) {
        SchemaChange change = statement.schemaChange();
        if (change == null) {
            return;
        }
        if (change.kind() == SchemaChange.Kind.DROP_DATABASE || change.kind() == SchemaChange.Kind.REPLACE_DATABASE) {
            meters.values().removeIf(meter -> meter.table.database().equals(statement.database()) && isIdle(meter));
        } else {
            TableName table = tableOf(statement);
            if (table != null && !table.equals(change.newName())) {
                meters.computeIfPresent(table, (name, meter) -> isIdle(meter) ? null : meter);
            }
        }
    }

    private static boolean isIdle(Meter meter) {
        return meter.phase == Phase.FOLLOWING && meter.unacknowledged == 0;
    }

    private interface RunVisitor {
        void visit(Meter meter, ChangeEvent first, int length);
    }

    /** Looks a table up once for all of its rows that come in a row. */
    private void forEachRun(List<ChangeEvent> events, RunVisitor visitor) {
        for (int start = 0, end; start < events.size(); start = end) {
            ChangeEvent first = events.get(start);
            end = start + 1;
            while (end < events.size() && continues(first, events.get(end))) {
                end++;
            }
            TableName table = tableOf(first);
            if (table != null) {
                visitor.visit(meterOf(table), first, end - start);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // A table's rows share one instance.
    private static boolean continues(ChangeEvent first, ChangeEvent next) {
        return first instanceof RowChange one
                && next instanceof RowChange other
                && one.definition() == other.definition()
                && one.type() == other.type();
    }

    private static @Nullable TableName tableOf(ChangeEvent event) {
        String database = event.database();
        String table = event.table();
        // Not the rows' own instance, which would keep all that a TableCache has for the table.
        return database == null || table == null ? null : new TableName(database, table);
    }

    private Meter meterOf(TableName table) {
        return meters.computeIfAbsent(table, Meter::new);
    }
}
