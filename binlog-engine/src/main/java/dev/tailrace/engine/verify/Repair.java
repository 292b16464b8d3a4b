package dev.tailrace.engine.verify;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.row.KeyRow;
import dev.tailrace.domain.source.Repairs;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.engine.checkpoint.SnapshotRequestFolder;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Has the running sink mend what a verification found. Nothing is written to the mirror from here. */
public final class Repair {
    /** Past so many rows, the table is copied whole. Their SELECTs take a few hundred keys each. */
    private static final int MOST_ROWS = 10_000;

    private final MirroredSource mirrored;
    private final Verification.Result found;
    private final Map<TableName, Repairs.Rows> byTable = new LinkedHashMap<>();

    public Repair(MirroredSource mirrored, Verification.Result found) {
        this.mirrored = mirrored;
        this.found = found;
        for (TableReport table : found.tables()) {
            // Selecting a row again does no harm, even if it was right.
            if (table.proved.count() + table.suspected.count() > 0 && !table.lacksStructure()) {
                byTable.put(table.name(), rowsOf(table));
            }
        }
    }

    /** What is to be mended. */
    public Map<TableName, Repairs.Rows> byTable() {
        return Collections.unmodifiableMap(byTable);
    }

    private static Repairs.Rows rowsOf(TableReport table) {
        ComparedColumns columns = requireNonNull(table.columns);
        Map<ByteBuffer, Difference.Kind> proved = table.proved.keys();
        Map<ByteBuffer, Difference.Kind> suspected = table.suspected.keys();
        if (proved == null
                || suspected == null
                || proved.size() + suspected.size() > MOST_ROWS
                || table.keyIsMasked
                || !hasSourceKey(columns)) {
            return Repairs.Rows.ALL;
        }
        Repairs.Rows rows = new Repairs.Rows(
                columns.key().stream().map(Column::name).toList(), new ArrayList<>(), new ArrayList<>());
        Map<ByteBuffer, Difference.Kind> keys = new HashMap<>(suspected);
        keys.putAll(proved);
        for (Map.Entry<ByteBuffer, Difference.Kind> key : keys.entrySet()) {
            List<String> values = new KeyText(columns.key(), key.getKey()).values();
            if (values == null || KeyRow.of(columns.table(), rows.keyColumns(), values) == null) {
                return Repairs.Rows.ALL;
            }
            (key.getValue() == Difference.Kind.EXTRA ? rows.extra() : rows.wrong()).add(values);
        }
        return rows;
    }

    /** Whether the mirror's keys are the very ones by which the source selects rows. */
    private static boolean hasSourceKey(ComparedColumns columns) {
        boolean inUtc = columns.shape().zone().equals(ZoneOffset.UTC);
        return !columns.isKeyless()
                && Set.copyOf(columns.key()).equals(Set.copyOf(columns.table().primaryKey()))
                && columns.key().stream()
                        .allMatch(column -> inUtc || column.type().name() != TypeName.TIMESTAMP);
    }

    /**
     * Makes the request, waits until the sink has carried it out, and compares the tables again.
     *
     * @return all of the first verification's tables, with the new verdicts of those that were mended
     * @throws TailraceException if the sink does not get on. The request then waits for it.
     */
    public Verification.Result run(SnapshotRequestFolder requests, VerifyProgress progress) {
        String id = requests.add(new Repairs(byTable));
        progress.begin("waiting for the sink's repairs");
        // A sink that restarts removes the request, and the note that it has taken it up.
        Predicate<Checkpoint> taken = checkpoint -> mirrored.source().hasTakenRequest(checkpoint, id)
                || !requests.waiting().containsKey(id);
        if (!new MirrorWatch(mirrored).await(found.position(), byTable::containsKey, taken)) {
            throw new TailraceException(
                    "The repair is requested, but the sink is not getting on with it. Start Tailrace"
                            + " with this state-dir, or look in its log. Once it has caught up, verify again.");
        }
        requests.forget(id);
        Verification.Result again = new Verification(mirrored, progress).run(new TheseTables(byTable.keySet()));
        List<TableReport> all = new ArrayList<>(found.tables());
        all.removeIf(table -> byTable.containsKey(table.name()));
        all.addAll(again.tables());
        all.sort(Comparator.comparing(TableReport::name, Verification.BY_NAME));
        return new Verification.Result(all, again.server(), again.position(), again.sawWrites());
    }
}
