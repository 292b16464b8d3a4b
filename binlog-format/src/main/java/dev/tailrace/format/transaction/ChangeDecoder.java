package dev.tailrace.format.transaction;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.stream.AffectedTables;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.table.Table;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.history.StatementEffect;
import dev.tailrace.format.history.TableHistory;
import dev.tailrace.format.rows.RowConsumer;
import dev.tailrace.format.rows.TableMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the held events of a committed transaction into change events. */
final class ChangeDecoder implements Consumer<Event>, RowConsumer {
    /** A change event and its row views. */
    private static final int EVENT_OVERHEAD = 128;

    private final MappedTables tables;
    private final TableHistory history;
    private final ChangeCounter counter = new ChangeCounter();
    private final StatementDecoder statements;
    private final Supplier<Dialect> writer;

    // Where decoding has got to. Fields, so that a row costs no allocation besides its event.
    private @Nullable Transaction transaction;
    private @Nullable ChangeConsumer changes;

    /** A set, because a transaction may repeat a statement a million times. */
    private Set<AffectedTables> affected = Set.of();

    private boolean amongRows;
    private Rollbacks rollbacks = Rollbacks.NONE;
    private int ordinal;
    private long rowsReported;
    private boolean statementReported;
    private @Nullable String originalSql;
    private int unchargedSqlSize;
    private @Nullable Table table;
    private long timestamp;

    ChangeDecoder(Selection selection, MappedTables tables, TableHistory history, Supplier<Dialect> writer) {
        this.writer = writer;
        this.tables = tables;
        this.history = history;
        statements = new StatementDecoder(selection, history, tables, counter, writer);
    }

    /**
     * @param consumer null to only keep the table history up to date
     * @return the tables that its statements bear on
     */
    List<AffectedTables> decode(HeldEvents events, Transaction committed, @Nullable ChangeConsumer consumer) {
        transaction = committed;
        changes = consumer;
        affected = Set.of();
        amongRows = events.areTransaction();
        rollbacks = consumer == null ? Rollbacks.NONE : Rollbacks.in(events, writer);
        ordinal = 0;
        rowsReported = 0;
        statementReported = false;
        originalSql = null;
        tables.startTransaction();
        counter.startTransaction();
        events.forEach(this);
        return affected.isEmpty() ? List.of() : List.copyOf(affected);
    }

    /** Whether the last transaction gave its consumer anything. */
    boolean hadChanges() {
        return rowsReported > 0 || statementReported;
    }

    @Override
    public void accept(Event event) {
        int type = event.type();
        if (type == EventType.TABLE_MAP) {
            tables.bind(event);
        } else if (EventType.holdsRows(type)) {
            if (changes != null && !rollbacks.undid(ordinal)) {
                rows(event);
            }
        } else if (type == EventType.ROWS_QUERY) {
            originalSql = OriginalSql.of(event);
            unchargedSqlSize = event.length();
        } else {
            note(statements.accept(
                    event,
                    requireNonNull(transaction),
                    changes == null ? null : this::reportStatement,
                    rollbacks,
                    amongRows));
        }
        ordinal++;
    }

    private void reportStatement(ChangeEvent change, int size) {
        statementReported = true;
        requireNonNull(changes).accept(change, size);
    }

    private void note(@Nullable StatementEffect effect) {
        if (effect != null) {
            affected = affected.isEmpty() ? new LinkedHashSet<>() : affected;
            affected.add(effect.affectedTables());
        }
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
            statements.reportUnlogged(change, rows, requireNonNull(transaction), this::reportStatement);
            note(change);
            mapped.reader = null;
        }
    }

    @Override
    public void accept(ChangeType type, @Nullable Row before, @Nullable Row after, int size) {
        Table definition = requireNonNull(table);
        long index = counter.nextIndex(definition.name());
        requireNonNull(changes)
                .accept(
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
