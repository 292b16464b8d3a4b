package dev.tailrace.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MemoryRow;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.SchemaListener;
import dev.tailrace.domain.stream.Snapshot;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.pipeline.ChangeInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/**
 * Transactions of all sizes over two tables, each of which also stores an entry. Some bring news of a table
 * that was redefined outside the log. Every connection is to another server,
 * which sends them in another order.
 */
final class ShuffledLog implements ChangeInput {
    private static final int TRANSACTIONS = 40;
    private static final int ROW_BYTES = 20_000;
    private static final String SERVER = "85c17137-4258-11e8-8090-0242ac130002";
    private static final Table OTHER =
            new Table(new TableName("shop", "other"), Items.TABLE.columns(), Items.TABLE.primaryKey(), true);

    private final Map<Gtid, List<ChangeEvent>> transactions = new LinkedHashMap<>();
    private final Consumer<List<Gtid>> shuffle;
    private long rows;
    volatile boolean down;

    ShuffledLog(Random random) {
        Random order = new Random(random.nextLong());
        shuffle = rest -> Collections.shuffle(rest, order);
        for (int number = 1; number <= TRANSACTIONS; number++) {
            Gtid gtid = Gtid.parse(SERVER + ":" + number);
            Transaction transaction = new Transaction(gtid, new FilePosition("binlog.000001", number), 1, 0);
            Map<Table, Long> counts = new HashMap<>();
            List<ChangeEvent> changes = new ArrayList<>();
            for (int left = random.nextInt(8) == 0 ? 90 : random.nextInt(5); left > 0; left--) {
                Table table = random.nextInt(4) == 0 ? OTHER : Items.TABLE;
                long index = counts.merge(table, 1L, Long::sum) - 1;
                if (index == 0 && number % 3 == 0) {
                    changes.add(redefinition(table, transaction));
                }
                Row row = MemoryRow.of(table, rows++, "name");
                changes.add(
                        new RowChange(ChangeType.INSERT, table, null, row, null, transaction, 0, index, index, false));
            }
            transactions.put(gtid, changes);
        }
    }

    /** Just these changes, each a transaction, and always in this order. */
    ShuffledLog(List<ChangeEvent> changes) {
        shuffle = rest -> {};
        changes.forEach(change -> transactions.put(change.transaction().gtid(), List.of(change)));
    }

    /** The rows' ids count from 0. */
    long rows() {
        return rows;
    }

    @Override
    public ChangeStream open(Position resumeAt, Checkpoint checkpoint, SinkRules rules) {
        GtidPosition start = resumeAt == null ? GtidPosition.parse("") : resumeAt.gtids();
        List<Gtid> rest = new ArrayList<>();
        for (Gtid gtid : transactions.keySet()) {
            assertThat(checkpoint.keys().contains(gtid.toString()))
                    .as("the entry of %s at %s", gtid, start)
                    .isEqualTo(start.contains(gtid));
            if (!start.contains(gtid)) {
                rest.add(gtid);
            }
        }
        shuffle.accept(rest);
        return new ChangeStream() {
            @Override
            public Reading connect(Position from, Skip skip) {
                if (down) {
                    throw new TransientException("Cannot connect.");
                }
                return new Reading(itemsOf(start, rest).iterator()::next, Snapshot.NONE);
            }

            @Override
            public void cancel() {}
        };
    }

    @Override
    public boolean ends() {
        return false;
    }

    private List<StreamItem> itemsOf(GtidPosition start, List<Gtid> rest) {
        GtidPosition reached = start;
        List<StreamItem> items = new ArrayList<>(List.of(new Boundary(at(reached))));
        for (Gtid gtid : rest) {
            reached = reached.with(gtid);
            Boundary end =
                    new Boundary(at(reached), List.of(new CheckpointEntry(gtid.toString(), new byte[] {1})), List.of());
            items.add(new Committed(new Transaction(gtid, end.position().file(), 1, 0), transactions.get(gtid), end));
        }
        items.add(new StreamItem.CaughtUp());
        return items;
    }

    private record Committed(Transaction transaction, List<ChangeEvent> changes, Boundary end)
            implements CommittedTransaction {
        @Override
        public Boundary decode(ChangeConsumer consumer) {
            changes.forEach(change -> consumer.accept(change, ROW_BYTES));
            return end;
        }

        @Override
        public Boundary skip(SchemaListener definitions) {
            return end;
        }
    }

    /** Its record has an id like a row's, in the statement's comment. */
    private ChangeEvent redefinition(Table table, Transaction transaction) {
        String name = table.name().table();
        String statement = "ALTER TABLE `shop`.`" + name + "` /* " + rows++ + " */";
        return new StatementChange(
                ChangeType.DDL, "shop", name, statement, table, StatementContext.NONE, transaction, 0, -1, false);
    }

    private static Position at(GtidPosition gtids) {
        return new Position(gtids, new FilePosition("binlog.000001", 4), "a server");
    }
}
