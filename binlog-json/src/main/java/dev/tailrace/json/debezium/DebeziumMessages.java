package dev.tailrace.json.debezium;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.Heartbeat;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.TransactionMarker;
import org.jspecify.annotations.Nullable;

/**
 * Pushes Debezium's key or value for an event to a {@link Target}. For one thread.
 *
 * <p>Debezium reports an update that {@link RowChange#changesKey} as its two halves, and follows the delete of a keyed
 * row with a tombstone. Both are left to the caller.
 *
 * @param <S> what the target makes of a {@link Shape}
 */
public final class DebeziumMessages<S> {
    private final DebeziumOptions options;
    private final Target<S> target;
    private final SourceBlock source;
    private @Nullable Notices<S> notices;

    // Their schemas name the kind of server, which only an event can tell.
    private boolean mariaDb;
    private @Nullable Envelopes<S> envelopes;
    private @Nullable SchemaChanges<S> schemaChanges;

    public DebeziumMessages(DebeziumOptions options, Target<S> target) {
        this.options = options;
        this.target = target;
        source = new SourceBlock(target, options.serverName());
    }

    /** False for a snapshot's markers, and for what the options leave out. A STATEMENT changed data, so it never is. */
    public boolean includes(ChangeEvent event) {
        return isSchemaChange(event)
                ? options.ddl() || event.type() == ChangeType.STATEMENT
                : !(event instanceof SnapshotMarker);
    }

    /** Whether the message belongs in the topic of schema changes, and not in its table's. */
    public boolean isSchemaChange(ChangeEvent event) {
        return options.isSchemaChange(event);
    }

    public boolean hasKey(ChangeEvent event) {
        return event instanceof RowChange change
                ? !change.definition().primaryKey().isEmpty()
                : isSchemaChange(event) || isNotice(event);
    }

    private static boolean isNotice(ChangeEvent event) {
        return event instanceof TransactionMarker || event instanceof Heartbeat;
    }

    /** For an event that {@link #hasKey}. */
    public void putKey(ChangeEvent event) {
        if (event instanceof RowChange change) {
            envelopes(event).putKey(change);
        } else if (isNotice(event)) {
            notices().putKey(event);
        } else {
            schemaChanges(event).putKey((StatementChange) event);
        }
    }

    /** @throws DecodeException if a value cannot be decoded, or is an outlier that the target refuses */
    public void putValue(ChangeEvent event) {
        if (event instanceof RowChange change) {
            envelopes(event).putRowChange(change);
        } else if (isNotice(event)) {
            notices().putValue(event);
        } else if (isSchemaChange(event)) {
            schemaChanges(event).putValue((StatementChange) event);
        } else {
            envelopes(event).putTruncate((StatementChange) event);
        }
    }

    private Notices<S> notices() {
        if (notices == null) {
            notices = new Notices<>(target, options.serverName());
        }
        return notices;
    }

    private Envelopes<S> envelopes(ChangeEvent event) {
        noteServer(event);
        if (envelopes == null) {
            envelopes = new Envelopes<>(target, source, options, mariaDb);
        }
        return envelopes;
    }

    private SchemaChanges<S> schemaChanges(ChangeEvent event) {
        noteServer(event);
        if (schemaChanges == null) {
            schemaChanges = new SchemaChanges<>(target, source, mariaDb);
        }
        return schemaChanges;
    }

    private void noteServer(ChangeEvent event) {
        if (event.transaction().mariaDb() != mariaDb) {
            mariaDb = !mariaDb;
            envelopes = null;
            schemaChanges = null;
        }
    }
}
