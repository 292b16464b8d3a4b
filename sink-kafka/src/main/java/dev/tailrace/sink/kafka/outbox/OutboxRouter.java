package dev.tailrace.sink.kafka.outbox;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableCache;
import java.util.Optional;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Decides which of the outbox table's events become records. For one thread.
 *
 * <p>A row gives none if its route is NULL, empty or gives no usable topic; if its timestamp is a zero date or before 1970;
 * if the server did not log one of its columns; or if it is an update under {@code updates = stop}. If Kafka itself refuses
 * the topic or the timestamp, the sink stops even with a dead-letter file.
 */
public final class OutboxRouter {
    /** Takes the changes that should give a record and cannot. */
    public interface Rejects {
        /** Returns only if the change is safe elsewhere. The reason holds none of its values. */
        void reject(ChangeEvent change, String reason);
    }

    private final Outbox outbox;
    private final TableCache<OutboxColumns> columns;

    public OutboxRouter(Outbox outbox) {
        this.outbox = outbox;
        columns = new TableCache<>() {
            @Override
            protected OutboxColumns prepare(Table table) {
                return new OutboxColumns(outbox, table);
            }
        };
    }

    /** Whether the event is about the outbox's rows. Its DDL is published like any other table's. */
    public boolean takes(ChangeEvent event) {
        return outbox.table.is(event.database(), event.table())
                && (!(event instanceof StatementChange) || event.type() == ChangeType.TRUNCATE);
    }

    /** Empty for a clean-up, a snapshot's marker, and a change that is ignored or rejected. */
    public Optional<ProducerRecord<byte[], byte[]>> route(ChangeEvent event, Rejects rejects) {
        if (!(event instanceof RowChange change) || change.type() == ChangeType.DELETE) {
            return Optional.empty();
        }
        Row before = change.before();
        Row after = requireNonNull(change.after());
        try {
            return before == null ? Optional.of(columns.get(change.definition()).record(after)) : update(before, after);
        } catch (UnfitRowException e) {
            rejects.reject(
                    change,
                    "A row of the outbox " + change.definition().name() + " gives no record. " + e.getMessage());
            return Optional.empty();
        }
    }

    /** REPLACE is logged as an update, so one may carry a new message. Marking a row as sent carries none. */
    private Optional<ProducerRecord<byte[], byte[]>> update(Row before, Row after) {
        if (outbox.updates == Outbox.Updates.IGNORE) {
            return Optional.empty();
        }
        OutboxColumns prepared = columns.get(after.table());
        Column changed = prepared.changed(before, after);
        if (changed == null) {
            return Optional.empty();
        }
        if (outbox.updates == Outbox.Updates.STOP) {
            throw new UnfitRowException("An update has changed its column " + changed.name()
                    + ". Set outbox.updates to publish or to ignore, to say whether that is a new message.");
        }
        return Optional.of(prepared.record(after.over(before)));
    }
}
