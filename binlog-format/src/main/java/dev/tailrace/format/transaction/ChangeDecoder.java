package dev.tailrace.format.transaction;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.table.Table;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.history.StatementEffect;
import dev.tailrace.format.history.TableHistory;
import dev.tailrace.format.rows.RowConsumer;
import dev.tailrace.format.rows.TableMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the held events of a committed transaction into change events. */
final class ChangeDecoder implements Consumer<Event>, RowConsumer {
    /** A change event and its row views. */
    private static final int EVENT_OVERHEAD = 128;
    /** Another server's log may not need such an event, so it must not move the indexes by which repeats are known. */
    private static final long UNLOGGED_INDEX = -1;

    private final MappedTables tables;
    private final TableHistory history;
    private final ChangeEmitter emitter;
    private final StatementDecoder statements;
    private final Supplier<Dialect> writer;

    // Where decoding has got to. Fields, so that a row costs no allocation besides its event.
    private @Nullable Transaction transaction;
    private boolean wanted;
    private boolean amongRows;
    private Rollbacks rollbacks = Rollbacks.NONE;
    private int ordinal;
    private long rowsReported;
    private @Nullable String originalSql;
    private int unchargedSqlSize;
    private @Nullable Table table;
    private long timestamp;

    ChangeDecoder(
            MappedTables tables,
            TableHistory history,
            ChangeEmitter emitter,
            StatementDecoder statements,
            Supplier<Dialect> writer) {
        this.writer = writer;
        this.tables = tables;
        this.history = history;
        this.emitter = emitter;
        this.statements = statements;
    }

    /** @param report false to report nothing, and only keep the table history up to date */
    void decode(HeldEvents events, Transaction committed, boolean report) {
        transaction = committed;
        wanted = report;
        amongRows = events.areTransaction();
        rollbacks = report ? Rollbacks.in(events, writer) : Rollbacks.NONE;
        ordinal = 0;
        rowsReported = 0;
        originalSql = null;
        tables.startTransaction();
        events.forEach(this);
        emitter.endTransaction();
    }

    @Override
    public void accept(Event event) {
        int type = event.type();
        if (type == EventType.TABLE_MAP) {
            tables.bind(event);
        } else if (EventType.holdsRows(type)) {
            if (wanted && !rollbacks.undid(ordinal)) {
                rows(event);
            }
        } else if (type == EventType.ROWS_QUERY) {
            originalSql = OriginalSql.of(event);
            unchargedSqlSize = event.length();
        } else {
            statements.accept(event, requireNonNull(transaction), wanted, rollbacks, amongRows);
        }
        ordinal++;
    }

    private void rows(Event event) {
        MappedTables.Mapped mapped = tables.of(event);
        if (!mapped.admitted) {
            return; // An XA transaction that was prepared under another filter.
        }
        if (history.isNamesake(mapped.map.name())) {
            return;
        }
        FilePosition at = requireNonNull(transaction).position();
        if (mapped.needsCheck(TableMap.tableId(event), at)) {
            check(mapped, event, at);
        }
        if (mapped.reader == null || mapped.reader.missingLabel(event) != null) {
            mapped.reader = history.readerFor(mapped.map, event, at);
        }
        table = mapped.reader.table();
        timestamp = event.timestamp();
        mapped.reader.read(event, this);
    }

    private void check(MappedTables.Mapped mapped, Event rows, FilePosition at) {
        TableHistory.Checked checked = history.check(mapped.map, rows, at);
        mapped.checkedUntil(checked.until());
        StatementEffect change = checked.unloggedChange();
        if (change != null) {
            change.stale().forEach(tables::forget);
            mapped.reader = null;
            StatementEffect.Target target = change.targets().get(0);
            emitter.emit(
                    new StatementChange(
                            ChangeType.DDL,
                            target.database(),
                            target.table(),
                            change.text(),
                            target.definition(),
                            StatementContext.NONE,
                            requireNonNull(transaction),
                            rows.timestamp(),
                            UNLOGGED_INDEX,
                            false),
                    EVENT_OVERHEAD + rows.length());
        }
    }

    @Override
    public void accept(ChangeType type, @Nullable Row before, @Nullable Row after, int size) {
        Table definition = requireNonNull(table);
        long index = emitter.nextIndex(definition.name());
        emitter.emit(
                new RowChange(
                        type,
                        definition,
                        before,
                        after,
                        originalSql,
                        requireNonNull(transaction),
                        timestamp,
                        index,
                        rowsReported++,
                        false),
                size + EVENT_OVERHEAD + unchargedSqlSize);
        unchargedSqlSize = 0;
    }
}
