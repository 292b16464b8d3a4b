package dev.tailrace.source.core.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which tables a sink has and which it still needs: the snapshot's part of the checkpoint. It outlasts connections. */
public final class Agenda {
    private static final String VERSION = "1";
    private static final String EVERY_TABLE = "snapshot/every-table";
    private static final String TABLE = "snapshot/table/";
    private static final String REQUEST = "snapshot/request/";

    private final TableFilter filter;
    private final SnapshotRequests requests;

    /** Whether the sink began with a snapshot, and so wants the rows of every table that it ever admits. */
    private boolean everyTable;

    /** Kept only for {@link #everyTable}. */
    private final Set<TableName> complete = new HashSet<>();

    private final Map<TableName, TableCopy> unfinished = new LinkedHashMap<>();
    private final Set<String> takenRequests = new HashSet<>();
    private Set<TableName> changed = new LinkedHashSet<>();
    private final List<CheckpointEntry> marks = new ArrayList<>();

    public Agenda(ChangeRequest request) {
        filter = request.selection().tables();
        requests = request.snapshots();
        Checkpoint checkpoint = request.checkpoint();
        List<TableCopy> waiting = new ArrayList<>();
        for (String key : new TreeSet<>(checkpoint.keys())) {
            if (key.startsWith(TABLE)) {
                restore(key, linesOf(checkpoint, key), waiting);
            } else if (key.startsWith(REQUEST)) {
                requests.forget(key.substring(REQUEST.length()));
                marks.add(CheckpointEntry.removal(key));
            }
        }
        waiting.forEach(copy -> unfinished.put(copy.name, copy));
        everyTable = checkpoint.keys().contains(EVERY_TABLE);
        if (request.resumeAt() == null && request.start() instanceof Start.Snapshot) {
            everyTable = true;
            marks.add(entry(EVERY_TABLE, List.of()));
        }
    }

    private void restore(String key, List<String> lines, List<TableCopy> waiting) {
        String[] parts = key.substring(TABLE.length()).split("/", 2);
        TableName name = new TableName(TableCopy.decode(parts[0]), TableCopy.decode(parts[1]));
        if (!filter.admits(name)) {
            changed.add(name); // The sink misses its changes from now on, so it is new if it is ever admitted again.
        } else if (lines.isEmpty()) {
            complete.add(name);
        } else {
            TableCopy copy = TableCopy.parse(name, lines);
            if (copy.hasBegun()) {
                unfinished.put(name, copy);
            } else {
                waiting.add(copy);
            }
        }
    }

    TableFilter filter() {
        return filter;
    }

    boolean wantsEveryTable() {
        return everyTable;
    }

    /** Whether an admitted table is still to be copied. */
    public boolean needs(TableName table) {
        return unfinished.containsKey(table) || (everyTable && !complete.contains(table));
    }

    Map<String, TableFilter> newRequests() {
        Map<String, TableFilter> waiting = new HashMap<>(requests.waiting());
        waiting.keySet().removeAll(takenRequests);
        return waiting;
    }

    /** Adds, of the admitted tables that exist, those that are new to the sink and those that are asked for. */
    void plan(List<TableName> existing, Map<String, TableFilter> asked) {
        for (TableName table : existing) {
            boolean unknown = everyTable && !complete.contains(table) && !unfinished.containsKey(table);
            if (unknown || asked.values().stream().anyMatch(request -> request.admits(table))) {
                copyAfresh(table);
            }
        }
        for (String id : asked.keySet()) {
            takenRequests.add(id);
            marks.add(entry(REQUEST + id, List.of()));
        }
    }

    void withdraw(String request) {
        requests.forget(request);
    }

    /** Follows DDL. Where it names several tables, rows may have passed from any of them to any other. */
    void redefine(Set<TableName> before, Set<TableName> after) {
        if (before.size() == 1 && before.equals(after)) {
            return;
        }
        boolean sinkHasTheRows = before.stream()
                .allMatch(table -> everyTable ? complete.contains(table) : !unfinished.containsKey(table));
        before.stream().filter(table -> !after.contains(table)).forEach(this::forget);
        for (TableName table : after) {
            if (filter.admits(table) && sinkHasTheRows) {
                finish(table);
            } else if (filter.admits(table)) {
                copyAfresh(table);
            }
        }
    }

    Collection<TableCopy> unfinished() {
        return unfinished.values();
    }

    @Nullable
    TableCopy copyOf(TableName table) {
        return unfinished.get(table);
    }

    TableCopy copyAfresh(TableName table) {
        TableCopy copy = new TableCopy(table);
        complete.remove(table);
        unfinished.put(table, copy);
        changed.add(table);
        return copy;
    }

    void finish(TableName table) {
        forget(table);
        if (everyTable && complete.add(table)) {
            changed.add(table);
        }
    }

    void forget(TableName table) {
        if (complete.remove(table) || unfinished.remove(table) != null) {
            changed.add(table);
        }
    }

    void noteChange(TableCopy copy) {
        changed.add(copy.name);
    }

    /** Reports what has changed since the last call, to be stored with the next position. */
    void drainTo(ChangeListener listener) {
        if (changed.isEmpty() && marks.isEmpty()) {
            return;
        }
        for (TableName table : changed) {
            String key = TABLE + TableCopy.encode(table.database()) + "/" + TableCopy.encode(table.table());
            TableCopy copy = unfinished.get(table);
            if (copy != null) {
                listener.onCheckpointEntry(entry(key, copy.toLines()));
            } else {
                listener.onCheckpointEntry(
                        complete.contains(table) ? entry(key, List.of()) : CheckpointEntry.removal(key));
            }
        }
        marks.forEach(listener::onCheckpointEntry);
        // A set that once held every table would take as long to clear each time.
        changed = new LinkedHashSet<>();
        marks.clear();
    }

    private static CheckpointEntry entry(String key, List<String> lines) {
        String text = lines.isEmpty() ? VERSION : VERSION + "\n" + String.join("\n", lines);
        return new CheckpointEntry(key, text.getBytes(UTF_8));
    }

    private static List<String> linesOf(Checkpoint checkpoint, String key) {
        List<String> lines = List.of(new String(checkpoint.get(key), UTF_8).split("\n", -1));
        if (!lines.get(0).equals(VERSION)) {
            throw Checkpoint.unknownFormat(key);
        }
        return lines.subList(1, lines.size());
    }
}
