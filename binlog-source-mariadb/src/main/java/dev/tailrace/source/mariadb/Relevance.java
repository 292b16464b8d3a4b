package dev.tailrace.source.mariadb;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.format.history.FileHistory;
import dev.tailrace.format.history.StatementEffect;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.source.core.continuity.FingerprintCheck;

/** Tells whether an event of a transaction that the sink has not read would have given it anything. */
final class Relevance {
    private final TableFilter tables;

    Relevance(TableFilter tables) {
        this.tables = tables;
    }

    boolean concernsSink(Event event, Dialect writer, FilePosition at) {
        if (event.type() == EventType.TABLE_MAP) {
            return tables.admits(TableMap.parse(event, writer).name());
        }
        if (!FingerprintCheck.isStatement(event)) {
            return false;
        }
        StatementEffect effect = new FileHistory(null).apply(QueryEvent.parse(event, writer), writer, at);
        return effect.kind() != StatementKind.NONE
                && (!effect.certain() || effect.targets().stream().anyMatch(this::admits));
    }

    private boolean admits(StatementEffect.Target target) {
        return target.table() == null
                ? tables.admitsAnyIn(target.database())
                : tables.admits(new TableName(target.database(), target.table()));
    }
}
