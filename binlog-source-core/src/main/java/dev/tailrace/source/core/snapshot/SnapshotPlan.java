package dev.tailrace.source.core.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.Repairs;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.source.SnapshotRequests;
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
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which tables a sink has and which it still needs: the snapshot's part of the checkpoint. It outlasts connections. */
public final class SnapshotPlan {
    private static final String VERSION = "1";
    private static final String COPY_VERSION = "2";
    private static final String EVERY_TABLE = "snapshot/every-table";
    static final String TABLE = "snapshot/table/";
    static final String REQUEST = "snapshot/request/";

    private final TableFilter filter;
    private final SnapshotRequests requests;
    private final boolean forMirror;
    private final boolean isNew;
    private final boolean toCompare;
    private final SinkRules rules;

    /** Whether the sink began with a snapshot, and so wants the rows of every table that it ever admits. */
    private boolean everyTable;

    /** With the rows of their copies, or 0 if that is not known. Kept only for {@link #everyTable}. */
    private final Map<TableName, Long> complete = new HashMap<>();

    private final Map<TableName, TableCopy> unfinished = new LinkedHashMap<>();

    /** The unfinished tables that the server could not open. Not stored, so that each start tries them again. */
    private final Set<TableName> postponed = new HashSet<>();

    /** Those that cascades keep from being copied in chunks, until their copy ends. Not stored, since it shows again. */
    private final Set<TableName> atOnePosition = new HashSet<>();

    private final UnstoredEnds unstoredEnds = new UnstoredEnds();
    private final Set<String> takenRequests = new HashSet<>();
    private Set<TableName> changed = new LinkedHashSet<>();
    private final List<CheckpointEntry> marks = new ArrayList<>();

    public SnapshotPlan(ChangeRequest request) {
        TableFilter compared = request.selection().snapshots().compared();
        filter = compared == null
                ? request.selection().tables()
                : new ComparedTables(request.selection().tables(), compared);
        requests = request.snapshots();
        forMirror = request.selection().snapshots().forMirror();
        rules = request.selection().rules();
        isNew = request.resumeAt() == null;
        Checkpoint checkpoint = request.checkpoint();
        toCompare = compared != null;
        if (toCompare) {
            everyTable = true;
            return;
        }
        everyTable = checkpoint.keys().contains(EVERY_TABLE);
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
        if (request.resumeAt() == null && request.start().takesSnapshot()) {
            everyTable = true;
            marks.add(entry(EVERY_TABLE, List.of()));
        }
    }

    private void restore(String key, List<String> lines, List<TableCopy> waiting) {
        String[] parts = key.substring(TABLE.length()).split("/", 2);
        TableName name = new TableName(TableCopy.decode(parts[0]), TableCopy.decode(parts[1]));
        if (!filter.admits(name)) {
            changed.add(name); // The sink misses its changes from now on, so it is new if it is ever admitted again.
        } else if (lines.size() <= 2) {
            complete.put(name, lines.size() == 2 ? Long.parseLong(lines.get(1)) : 0);
        } else {
            List<String> fields = lines.subList(1, lines.size());
            TableCopy copy = lines.get(0).equals(COPY_VERSION)
                    ? TableCopy.parse(name, fields)
                    : TableCopy.parseFirstFormat(name, fields, !everyTable);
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

    boolean isForMirror() {
        return forMirror;
    }

    boolean wantsEveryTable() {
        return everyTable;
    }

    /** Whether the sink cannot go on without a copy of this admitted table. It can without one that was requested. */
    public boolean needs(TableName table) {
        TableCopy copy = unfinished.get(table);
        return copy != null ? !copy.requested : wantsFirstCopyOf(table) && !complete.containsKey(table);
    }

    private boolean wantsFirstCopyOf(TableName table) {
        return everyTable && (toCompare ? rules.keepWhole(table) : rules.wantFirstCopyOf(table));
    }

    SinkRules rules() {
        return rules;
    }

    /** Has a mirror copy those of the tables again whose rules have changed. */
    public void planOutdated(Collection<TableName> tables) {
        for (TableName table : tables) {
            if (forMirror
                    && filter.admits(table)
                    && rules.outdateCopyOf(table)
                    && (!isNew || rules.wantFirstCopyOf(table))) {
                copyAfresh(table, false);
            }
        }
    }

    Map<String, TableFilter> newRequests() {
        Map<String, TableFilter> waiting = new HashMap<>(requests.waiting());
        waiting.keySet().removeAll(takenRequests);
        return waiting;
    }

    /** Adds, of the admitted tables that exist, those that are new to the sink. */
    void planNew(List<TableName> existing) {
        for (TableName table : existing) {
            if (needs(table) && !unfinished.containsKey(table)) {
                copyAfresh(table, false);
            }
        }
    }

    void planRequest(String id, TableFilter request, List<TableName> tables) {
        for (TableName table : tables) {
            TableCopy underWay = unfinished.get(table);
            TableCopy copy = copyAfresh(table, underWay == null || underWay.requested);
            if (underWay == null && request instanceof Repairs repairs) {
                copy.limitTo(requireNonNull(repairs.byTable().get(table)));
            }
        }
        takenRequests.add(id);
        marks.add(entry(REQUEST + id, List.of()));
    }

    /** The sink's rows of this table have gone stale. A copy that is under way ends first, or it might never end. */
    void planAgain(TableName table) {
        TableCopy underWay = unfinished.get(table);
        if ((underWay == null || underWay.isRepair()) && filter.admits(table)) {
            copyAfresh(table, !forMirror);
        } else if (underWay != null && underWay.hasBegun() && !underWay.isStale()) {
            underWay.goStale();
            noteChange(underWay);
        }
    }

    /** The sink has had the copy's last row. Returns what to complete once that is stored. */
    CompletableFuture<Void> complete(TableCopy copy) {
        finish(copy.name);
        if (copy.isStale()) {
            copyAfresh(copy.name, !forMirror);
        } else {
            atOnePosition.remove(copy.name);
        }
        return unstoredEnds.add(copy.name);
    }

    boolean mayBegin(TableCopy copy) {
        return !unstoredEnds.has(copy.name);
    }

    /** From its next start on, the table is copied as if it had no key. */
    void copyAtOnePosition(TableName table) {
        atOnePosition.add(table);
    }

    boolean isAtOnePosition(TableCopy copy) {
        return !copy.hasBegun() && atOnePosition.contains(copy.name);
    }

    /** Follows DDL. Where it names several tables, rows may have passed from any of them to any other. */
    void redefine(Set<TableName> before, Set<TableName> after) {
        if (before.size() == 1 && before.equals(after)) {
            after.forEach(this::alter);
            return;
        }
        // A table that turns up while the sink runs does not stop it, unless a mirror would be wrong without it.
        boolean requested =
                !forMirror && before.stream().filter(unfinished::containsKey).noneMatch(this::needs);
        boolean sinkHasTheRows = before.stream()
                .allMatch(table ->
                        wantsFirstCopyOf(table) ? complete.containsKey(table) : !unfinished.containsKey(table));
        before.stream().filter(table -> !after.contains(table)).forEach(this::forget);
        for (TableName table : after) {
            if (filter.admits(table) && sinkHasTheRows) {
                finish(table);
            } else if (filter.admits(table)) {
                copyAfresh(table, requested);
            }
        }
    }

    /** The sink applies the statement to the rows that it has. The statement may also have repaired the table. */
    private void alter(TableName table) {
        TableCopy copy = unfinished.get(table);
        if (copy != null && copy.rows() == 0) {
            // Its start may have carried the definition after the statement.
            copyAfresh(table, copy.requested);
        } else if (copy != null) {
            copy.noteColumns("");
            postponed.remove(table);
            changed.add(table);
        }
    }

    int tablesLeft() {
        return unfinished.size();
    }

    boolean hasDue() {
        return unfinished.size() > postponed.size();
    }

    /** The copies to work on, in their order. */
    Stream<TableCopy> due() {
        return unfinished.values().stream().filter(copy -> !postponed.contains(copy.name));
    }

    void postpone(TableName table) {
        postponed.add(table);
    }

    @Nullable
    TableCopy copyOf(TableName table) {
        return unfinished.get(table);
    }

    TableCopy copyAfresh(TableName table, boolean requested) {
        TableCopy copy = new TableCopy(table, requested);
        postponed.remove(table);
        complete.remove(table);
        unfinished.put(table, copy);
        changed.add(table);
        return copy;
    }

    void finish(TableName table) {
        TableCopy copy = unfinished.get(table);
        forget(table);
        if (everyTable) {
            complete.put(table, copy == null ? 0 : copy.rows());
            changed.add(table);
        }
    }

    void forget(TableName table) {
        postponed.remove(table);
        if (complete.remove(table) != null || unfinished.remove(table) != null) {
            changed.add(table);
        }
    }

    void noteChange(TableCopy copy) {
        changed.add(copy.name);
    }

    /** What has changed since the last call, to be stored with the next position. */
    List<CheckpointEntry> drainEntries() {
        if (changed.isEmpty() && marks.isEmpty()) {
            return List.of();
        }
        List<CheckpointEntry> entries = new ArrayList<>();
        for (TableName table : changed) {
            String key = TABLE + TableCopy.encode(table.database()) + "/" + TableCopy.encode(table.table());
            TableCopy copy = unfinished.get(table);
            if (copy != null) {
                entries.add(entry(key, (rules.hide(table, copy.key()) ? copy.withoutKeys() : copy).toLines()));
            } else {
                Long rows = complete.get(table);
                entries.add(rows != null ? entry(key, List.of(rows.toString())) : CheckpointEntry.removal(key));
            }
        }
        entries.addAll(marks);
        // A set that once held every table would take as long to clear each time.
        changed = new LinkedHashSet<>();
        marks.clear();
        return entries;
    }

    private static CheckpointEntry entry(String key, List<String> lines) {
        String text = lines.isEmpty() ? VERSION : COPY_VERSION + "\n" + String.join("\n", lines);
        return new CheckpointEntry(key, text.getBytes(UTF_8));
    }

    /** From the version on. */
    private static List<String> linesOf(Checkpoint checkpoint, String key) {
        List<String> lines = List.of(new String(checkpoint.get(key), UTF_8).split("\n", -1));
        if (!lines.get(0).equals(VERSION) && !lines.get(0).equals(COPY_VERSION)) {
            throw Checkpoint.unknownFormat(key);
        }
        return lines;
    }
}
