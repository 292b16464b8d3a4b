package dev.tailrace.source.core.history;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.state.Schema;
import java.util.HashSet;
import java.util.Set;

/**
 * Holds a table's details against the server's, once their layouts are known to agree. The server spells defaults its own
 * way and knows what the log leaves out, so its details are taken if the log shows that they are of the reader's moment.
 * Otherwise a part that differs becomes unknown. Neither stops a sink, nor gives it an event.
 */
final class DetailsConfirmation {
    /** Details are not worth reading a backlog twice. */
    private static final long MAX_LOOK_AHEAD = 4 << 20;

    private final Schema history;
    private final DdlLog log;

    DetailsConfirmation(Schema history, DdlLog log) {
        this.history = history;
        this.log = log;
    }

    void confirm(TableName table, Descriptions.Description answer, StatementPosition now) {
        DeclaredTable definition = requireNonNull(history.table(table).definition());
        Details ours = definition.details();
        Details servers = requireNonNull(answer.definition()).details();
        if (ours.sayTheSameAs(servers) || ours.sayTheSameAs(ours.reconciledWith(servers, true))) {
            return;
        }
        // Renaming a parent, or one of its columns, changes the child's foreign key.
        Set<TableName> involved = new HashSet<>(Set.of(table));
        ours.foreignKeysOf(table).forEach(key -> involved.add(key.parent()));
        servers.foreignKeysOf(table).forEach(key -> involved.add(key.parent()));
        Details reconciled = ours.reconciledWith(servers, isUntouchedUntil(answer, involved, now));
        if (reconciled.foreignKeys() == null
                && ours.foreignKeys() != null
                && hasDdlUntil(answer, involved, now, false)) {
            // Cascades need the keys, and the statements that are yet to be read account for the difference.
            reconciled = reconciled.withForeignKeys(ours.foreignKeys());
        }
        if (!reconciled.equals(ours)) {
            history.put(table, history.table(table).withDefinition(definition.withDetails(reconciled)));
        }
    }

    private boolean isUntouchedUntil(Descriptions.Description answer, Set<TableName> tables, StatementPosition now) {
        FilePosition here = now.transaction();
        if (!answer.askedAt().file().equals(here.file())
                || answer.askedAt().offset() - here.offset() > MAX_LOOK_AHEAD) {
            return false;
        }
        return !hasDdlUntil(answer, tables, now, true);
    }

    private boolean hasDdlUntil(
            Descriptions.Description answer, Set<TableName> tables, StatementPosition now, boolean ifUnknown) {
        try {
            StatementPosition end = StatementPosition.at(answer.answeredAt().get());
            return tables.stream().anyMatch(table -> !log.about(table, now, end).isEmpty());
        } catch (TailraceException e) {
            // The account may be allowed no further connection. If the fault is worse, the reader will meet it too.
            return ifUnknown;
        }
    }
}
