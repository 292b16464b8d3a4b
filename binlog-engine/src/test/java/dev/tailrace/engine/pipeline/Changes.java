package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.List;
import java.util.stream.Stream;

/** Builds the events and positions of an imaginary MariaDB. Transaction {@code n} ends at position {@code n}. */
final class Changes {
    private Changes() {}

    static Position position(long number) {
        return new Position(GtidPosition.parse("0-1-" + number), new FilePosition("log.000001", 100 * number), "db1");
    }

    static ChangeEvent row(long transaction, String table, long index) {
        return row(new MariaDbGtid(0, 1, transaction), table, index);
    }

    static ChangeEvent row(MariaDbGtid gtid, String table, long index) {
        Table definition = new Table(new TableName("shop", table), List.of(), List.of(), true);
        Transaction transaction =
                new Transaction(gtid, new FilePosition("log.000001", 100 * gtid.sequence() - 100), 1, 0);
        return new RowChange(ChangeType.INSERT, definition, null, null, null, transaction, 0, index, index, false);
    }

    /** The news that a table's definition changed outside the log. */
    static ChangeEvent redefinition(long transaction, String table) {
        Transaction within = row(transaction, table, 0).transaction();
        return new StatementChange(
                ChangeType.DDL, "shop", table, "ALTER TABLE", null, StatementContext.NONE, within, 0, -1, false);
    }

    /** Reports a transaction of one row. */
    /** A transaction of one row. */
    static ScriptedTransaction commit(long number, int size) {
        return new ScriptedTransaction(List.of(row(number, "t", 0)), size, new Boundary(position(number)));
    }

    static Boundary storing(long number, String... keys) {
        return new Boundary(
                position(number),
                Stream.of(keys)
                        .map(key -> new CheckpointEntry(key, new byte[1]))
                        .toList(),
                List.of());
    }

    /** Such as {@code 0-1-7/t/0}. */
    static String identity(ChangeEvent event) {
        return event.transaction().id() + "/" + event.table() + "/" + event.index();
    }

    static List<String> identities(List<? extends Batch> batches) {
        return batches.stream()
                .flatMap(batch -> batch.events().stream())
                .map(Changes::identity)
                .toList();
    }
}
