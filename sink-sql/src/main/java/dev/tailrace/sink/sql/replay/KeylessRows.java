package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.row.Row;
import dev.tailrace.sink.sql.destination.RowStatements;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Treats a table without a key as a multiset: it counts how many of each row have come or gone. */
final class KeylessRows implements PendingRows {
    private final TableSender sender;
    private final RowKeys keys = new RowKeys(List.of());
    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    private List<Row> appended = new ArrayList<>();

    private static final class Tally {
        final Row row;
        int count;

        Tally(Row row) {
            this.row = row;
        }
    }

    KeylessRows(TableSender sender) {
        this.sender = sender;
    }

    @Override
    public void insert(Row row, boolean mayExist) {
        appended.add(row);
    }

    @Override
    public void update(Row before, Row after) {
        delete(before);
        insert(after, false);
    }

    @Override
    public void delete(Row before) {
        appended.forEach(row -> tallyOf(row).count++);
        appended.clear();
        tallyOf(before).count--;
    }

    @Override
    public void flush() {
        List<Row> gone = new ArrayList<>();
        List<Integer> counts = new ArrayList<>();
        List<Row> added = appended;
        for (Tally tally : tallies.values()) {
            if (tally.count < 0) {
                gone.add(tally.row);
                counts.add(-tally.count);
            } else {
                added.addAll(Collections.nCopies(tally.count, tally.row));
            }
        }
        tallies.clear();
        appended = new ArrayList<>();
        sender.send(gone, (statements, some) -> statements.deleteEqual(some, counts.subList(0, some.size())));
        sender.send(added, RowStatements::insert);
    }

    private Tally tallyOf(Row row) {
        return tallies.computeIfAbsent(keys.of(row), any -> new Tally(row));
    }
}
