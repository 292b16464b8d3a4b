package dev.tailrace.json.debezium;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.RowOrder;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableCache;
import dev.tailrace.domain.table.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages that report a change to a table's rows. */
final class Envelopes<S> {
    private static final Shape TRANSACTION = Shape.struct(
            "event.block",
            1,
            Shape.STRING.as("id"),
            Shape.INT64.as("total_order"),
            Shape.INT64.as("data_collection_order"));

    private final Target<S> target;
    private final SourceBlock source;
    private final ColumnShapes shapes;
    private final ColumnValues values;
    private final String serverName;
    private final Shape sourceShape;
    private final byte[] operation = new byte[1];

    private final TableCache<S> keys = new TableCache<>() {
        @Override
        protected S prepare(Table table) {
            return target.prepare(shapes.struct(nameOf(table) + ".Key", table, table.primaryKey()));
        }
    };

    private final TableCache<S> envelopes = new TableCache<>() {
        @Override
        protected S prepare(Table table) {
            Shape row = shapes.struct(nameOf(table) + ".Value", table, table.columns())
                    .orNull();
            return target.prepare(Shape.struct(
                    nameOf(table) + ".Envelope",
                    2,
                    row.as("before"),
                    row.as("after"),
                    sourceShape.as("source"),
                    TRANSACTION.orNull().as("transaction"),
                    Shape.STRING.as("op"),
                    Shape.INT64.orNull().as("ts_ms"),
                    Shape.INT64.orNull().as("ts_us"),
                    Shape.INT64.orNull().as("ts_ns")));
        }
    };

    Envelopes(Target<S> target, SourceBlock source, DebeziumOptions options, boolean mariaDb) {
        this.target = target;
        this.source = source;
        sourceShape = SourceBlock.shape(mariaDb);
        shapes = new ColumnShapes(options);
        values = new ColumnValues(target, options);
        serverName = options.serverName();
    }

    void putKey(RowChange change) {
        target.begin(keys.get(change.definition()));
        values.putKey(change);
        target.close();
    }

    void putRowChange(RowChange change) {
        Row before = change.before();
        Row after = change.after();
        target.begin(envelopes.get(change.definition()));
        putRow(0, before);
        // Consumers find the key in after, where a partial image does not repeat it.
        putRow(1, after == null || before == null ? after : after.over(before));
        finish(change);
    }

    void putTruncate(StatementChange change) {
        Table table = change.definition();
        if (table == null) {
            TableName name = new TableName(requireNonNull(change.database()), requireNonNull(change.table()));
            table = new Table(name, List.of(), List.of(), true);
        }
        target.begin(envelopes.get(table));
        target.putNull(0);
        target.putNull(1);
        finish(change);
    }

    private void putRow(int field, @Nullable Row row) {
        if (row == null) {
            target.putNull(field);
        } else {
            target.open(field);
            values.putRow(row);
            target.close();
        }
    }

    private void finish(ChangeEvent event) {
        long now = System.currentTimeMillis();
        source.put(2, event);
        if (event instanceof RowChange row && row.order() != null) {
            putTransaction(row.transaction(), row.order());
        } else {
            target.putNull(3);
        }
        operation[0] = letterOf(event.type());
        target.putText(4, operation, 0, 1);
        target.putInteger(5, now);
        target.putInteger(6, now * 1000);
        target.putInteger(7, now * 1_000_000);
        target.close();
    }

    private void putTransaction(Transaction transaction, RowOrder order) {
        target.open(3);
        target.putText(0, Notices.idOf(transaction));
        target.putInteger(1, order.inTransaction());
        target.putInteger(2, order.inTable());
        target.close();
    }

    private static byte letterOf(ChangeType type) {
        return switch (type) {
            case INSERT -> 'c';
            case UPDATE -> 'u';
            case DELETE -> 'd';
            case SNAPSHOT -> 'r';
            default -> 't';
        };
    }

    private String nameOf(Table table) {
        if (!table.typed()) {
            throw new DecodeException("The debezium format needs the definition of " + table.name()
                    + ", which the log lacks. Give it with --schema, or use the tailrace format.");
        }
        return serverName + "." + table.name();
    }
}
