package dev.tailrace.contract;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes changes to {@code shop.items (id BIGINT PRIMARY KEY, name VARCHAR(255) NOT NULL)}, each in a transaction of its
 * own, and remembers what the table then holds.
 */
public final class Items {
    private static final Column ID = new Column(0, "id", DataType.of(TypeName.BIGINT), false);
    private static final Column NAME =
            new Column(1, "name", new DataType(TypeName.VARCHAR, 255, 0, false, "utf8mb4", List.of()), false);
    private static final long TIME = 1_800_000_000;

    public static final Table TABLE = new Table(new TableName("shop", "items"), List.of(ID, NAME), List.of(ID), true);

    private final Arrivals made = new Arrivals();
    private long transactions;

    public RowChange insert(long id, String name) {
        made.put(id, name);
        return change(ChangeType.INSERT, null, row(id));
    }

    public RowChange snapshot(long id, String name) {
        made.put(id, name);
        Transaction chunk = new Transaction(null, position(), 1, TIME);
        return new RowChange(ChangeType.SNAPSHOT, TABLE, null, row(id), null, chunk, TIME, 0, 0, true);
    }

    /** A copy of the table in which a row that it had is gone, as after a cascade: its start, its rows and its end. */
    public List<ChangeEvent> copyWithout(long goneId) {
        made.delete(goneId);
        List<ChangeEvent> events = new ArrayList<>(List.of(marker(ChangeType.SNAPSHOT_START)));
        made.rows().forEach((id, name) -> events.add(snapshot(id, name)));
        events.add(marker(ChangeType.SNAPSHOT_END));
        return events;
    }

    public SnapshotMarker marker(ChangeType type) {
        return new SnapshotMarker(type, TABLE, new Transaction(null, position(), 1, TIME), true);
    }

    public RowChange update(long oldId, long id, String name) {
        Row before = row(oldId);
        made.update(oldId, id, name);
        return change(ChangeType.UPDATE, before, row(id));
    }

    public RowChange delete(long id) {
        Row before = row(id);
        made.delete(id);
        return change(ChangeType.DELETE, before, null);
    }

    /** DDL that leaves the columns as they are. */
    public StatementChange alter() {
        return new StatementChange(
                ChangeType.DDL,
                "shop",
                "items",
                "ALTER TABLE items COMMENT 'For sale'",
                TABLE,
                StatementContext.NONE,
                nextTransaction(),
                TIME,
                0,
                true,
                new SchemaChange(
                        SchemaChange.Kind.ALTER_TABLE,
                        TABLE.name(),
                        TABLE.name(),
                        TABLE,
                        TABLE,
                        Map.of("id", "id", "name", "name"),
                        Set.of()));
    }

    /** Inserts, updates, key changes and deletes that keep coming back to a few ids. */
    public List<ChangeEvent> churn(Random random, int count) {
        List<ChangeEvent> changes = new ArrayList<>();
        while (changes.size() < count) {
            long id = random.nextInt(40);
            long other = random.nextInt(40);
            String name = "name " + transactions;
            if (made.name(id) == null) {
                changes.add(insert(id, name));
            } else if (random.nextInt(4) == 0) {
                changes.add(delete(id));
            } else {
                changes.add(update(id, made.name(other) == null && random.nextInt(3) == 0 ? other : id, name));
            }
        }
        return changes;
    }

    /** What a destination that missed and repeated nothing would report. */
    public Arrivals made() {
        return made;
    }

    private Row row(long id) {
        return MemoryRow.of(TABLE, id, requireNonNull(made.name(id), "The table has no such id"));
    }

    private RowChange change(ChangeType type, @Nullable Row before, @Nullable Row after) {
        return new RowChange(type, TABLE, before, after, null, nextTransaction(), TIME, 0, 0, true);
    }

    private Transaction nextTransaction() {
        transactions++;
        return new Transaction(new MariaDbGtid(0, 1, transactions), position(), 1, TIME);
    }

    private FilePosition position() {
        return new FilePosition("binlog.000001", FilePosition.FIRST_EVENT + 300 * transactions);
    }
}
