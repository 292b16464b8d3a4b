package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.sql.destination.RowStatements;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one net change for each key, and sends all removals before any addition. So rows may swap their unique values, and
 * no upsert can hit a row by another index.
 *
 * <p>An update is a removal and an addition, unless that would lose the columns that its image lacks, or that only the
 * target has. It is then a patch.
 */
final class KeyedRows implements PendingRows {
    private final TableSender sender;
    private final Table table;
    private final boolean hasOtherColumns;
    private final RowKeys keys;
    private final Map<String, NetChange> changes = new LinkedHashMap<>();

    /** As long as there are only new rows, nothing needs their keys. */
    private List<Row> appended = new ArrayList<>();

    private static final class NetChange {
        /** Has the key of a row to remove. */
        @Nullable
        Row removed;

        @Nullable
        Row row;

        boolean patch;
    }

    KeyedRows(TableSender sender, Table table, boolean hasOtherColumns) {
        this.sender = sender;
        this.table = table;
        this.hasOtherColumns = hasOtherColumns;
        keys = new RowKeys(table.primaryKey());
    }

    @Override
    public void insert(Row row, boolean mayExist) {
        if (!mayExist && changes.isEmpty()) {
            appended.add(row);
        } else {
            put(keys.of(row), row, mayExist);
        }
    }

    @Override
    public void update(Row before, Row after) {
        String oldKey = keys.of(before);
        String key = keys.of(after);
        boolean moves = !key.equals(oldKey);
        if (!hasOtherColumns && after.isWhole()) {
            if (moves) {
                remove(oldKey, before);
            }
            put(key, after, !moves || sender.isUntidy());
        } else if (moves || sender.isUntidy()) {
            // One at a time, patches pass through the source's own states, which its unique keys allowed.
            flush();
            sendPatches(List.of(before), columnsOf(after, moves), List.of(after));
        } else {
            NetChange change = changeOf(key);
            change.patch |= change.row == null && change.removed == null;
            change.row = change.row != null
                    ? new MergedRow(after, change.row)
                    : change.patch || after.isWhole() ? after : null;
        }
    }

    @Override
    public void delete(Row before) {
        remove(keys.of(before), before);
    }

    @Override
    public void flush() {
        List<Row> removals = new ArrayList<>();
        Map<List<Column>, List<Row>> patches = new LinkedHashMap<>();
        List<Row> additions = appended;
        for (NetChange change : changes.values()) {
            if (change.removed != null) {
                removals.add(change.removed);
            }
            if (change.row != null) {
                (change.patch
                                ? patches.computeIfAbsent(columnsOf(change.row, false), any -> new ArrayList<>())
                                : additions)
                        .add(change.row);
            }
        }
        changes.clear();
        appended = new ArrayList<>();
        sender.send(removals, RowStatements::delete);
        patches.forEach((columns, rows) -> sendPatches(rows, columns, rows));
        sender.send(additions, RowStatements::insert);
    }

    private void put(String key, Row row, boolean mayExist) {
        NetChange change = changeOf(key);
        if (change.patch || (mayExist && change.row == null)) {
            change.removed = row;
        }
        change.row = row;
        change.patch = false;
    }

    private void remove(String key, Row before) {
        NetChange change = changeOf(key);
        if (change.row == null || change.patch) {
            change.removed = before;
        }
        change.row = null;
        change.patch = false;
    }

    private NetChange changeOf(String key) {
        if (!appended.isEmpty()) {
            List<Row> rows = appended;
            appended = new ArrayList<>();
            rows.forEach(row -> put(keys.of(row), row, false));
        }
        return changes.computeIfAbsent(key, any -> new NetChange());
    }

    private List<Column> columnsOf(Row patch, boolean withKey) {
        return table.columns().stream()
                .filter(column ->
                        patch.has(column) && (withKey || !table.primaryKey().contains(column)))
                .toList();
    }

    /** A whole row that the target lacks, as when there was no copy, is added. */
    private void sendPatches(List<Row> oldKeys, List<Column> columns, List<Row> rows) {
        if (!columns.isEmpty()) {
            sender.send(rows, (statements, some) -> statements.update(oldKeys.subList(0, some.size()), columns, some));
        }
        sender.send(rows.stream().filter(Row::isWhole).toList(), RowStatements::insertMissing);
    }
}
