package dev.tailrace.format.transaction;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.stream.AffectedTables;
import dev.tailrace.domain.stream.CascadedTables;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.stream.SchemaListener;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.history.StatementEffect;
import dev.tailrace.format.history.TableHistory;
import dev.tailrace.format.rows.RowConsumer;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.schema.cascade.ParentCascades;
import dev.tailrace.schema.statement.StatementKind;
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

    /** A transaction, its GTID and its position, which together outweigh a small row. Its first row pays for them. */
    private static final int TRANSACTION_OVERHEAD = 192;

    private final MappedTables tables;
    private final TableHistory history;
    private final ChangeCounter counter = new ChangeCounter();
    private final CascadeTally tally = new CascadeTally();
    private final boolean forMirror;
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
    private @Nullable ParentCascades cascades;
    private boolean ofFilteredParent;

    ChangeDecoder(Selection selection, MappedTables tables, TableHistory history, Supplier<Dialect> writer) {
        this.writer = writer;
        this.tables = tables;
        this.history = history;
        forMirror = selection.snapshots().forMirror();
        statements = new StatementDecoder(selection, history, tables, counter, writer);
    }

    /**
     * @param consumer null to only keep the table history up to date
     * @return the tables that its statements bear on
     */
    List<AffectedTables> decode(
            HeldEvents events, Transaction committed, @Nullable ChangeConsumer consumer, SchemaListener definitions) {
        statements.startTransaction(definitions);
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

    /** The last transaction may have changed parents whose rows it no longer shows. */
    void assumeCascades() {
        tally.assumeReached(history.cascadeTargets(requireNonNull(transaction).position()));
    }

    /** What the last transaction's foreign keys can have changed. */
    CascadedTables takeCascades() {
        return tally.take();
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
            if (changes != null && effect.kind() == StatementKind.DATA) {
                effect.targets().forEach(this::noteCascadesOf);
            }
        }
    }

    /** A change that is logged as a statement may have updated or deleted any row. */
    private void noteCascadesOf(StatementEffect.Target target) {
        FilePosition at = requireNonNull(transaction).position();
        ParentCascades ofAny = target.table() == null
                ? null
                : history.cascadesOf(new TableName(target.database(), target.table()), at);
        if (ofAny != null) {
            tally.add(ofAny.ofAnyRow(true), false);
            tally.add(ofAny.ofAnyRow(false), false);
        }
    }

    private void rows(Event event) {
        MappedTables.Mapped mapped = tables.of(event);
        FilePosition at = requireNonNull(transaction).position();
        ofFilteredParent = !mapped.admitted || history.isNamesake(mapped.map.name());
        if (ofFilteredParent) {
            filteredRows(mapped, event, at);
        } else {
            TableReader reader = readerFor(mapped, event, at);
            cascades = cascadesOf(mapped, event, at);
            read(reader, event);
        }
    }

    /** They were held for the sake of their cascades, or by an XA transaction that was prepared under another filter. */
    private void filteredRows(MappedTables.Mapped mapped, Event event, FilePosition at) {

        ParentCascades ofAny = cascadesOf(mapped, event, at);
        if (ofAny == null) {
            return;
        }
        List<Boolean> kinds = CascadingRows.kindsOf(event, mapped.map, history);
        Runnable noteTheMost = () -> kinds.forEach(deletes -> tally.add(ofAny.ofAnyRow(deletes), false));
        if (CascadingRows.isHeadOnly(event)
                || kinds.stream().noneMatch(ofAny::dependsOnRow)
                || !history.canRead(mapped.map)) {
            noteTheMost.run();
            return;
        }
        TableReader reader;
        try {
            reader = readerFor(mapped, event, at);
        } catch (DecodeException e) {
            // Nothing in a table that is filtered out may stop the stream.
            mapped.reader = null;
            noteTheMost.run();
            return;
        }
        cascades = cascadesOf(mapped, event, at);
        read(reader, event);
    }

    private @Nullable ParentCascades cascadesOf(MappedTables.Mapped mapped, Event rows, FilePosition at) {
        return CascadingRows.mayCascade(rows, mapped.map) ? history.cascadesOf(mapped.map.name(), at) : null;
    }

    private TableReader readerFor(MappedTables.Mapped mapped, Event event, FilePosition at) {
        if (mapped.needsCheck(TableMap.tableId(event), at)) {
            check(mapped, event, at);
        }
        if (mapped.reader == null || mapped.reader.missingLabel(event) != null) {
            mapped.reader = history.readerFor(mapped.map, event, at);
        }
        return mapped.reader;
    }

    private void read(TableReader reader, Event event) {
        table = reader.table();
        timestamp = event.timestamp();
        reader.read(event, this);
    }

    private void check(MappedTables.Mapped mapped, Event rows, FilePosition at) {
        TableHistory.Checked checked = history.check(mapped.map, rows, at);
        mapped.checkedUntil(checked.until());
        StatementEffect change = checked.unloggedChange();
        if (change != null && ofFilteredParent) {
            statements.follow(change);
            mapped.reader = null;
        } else if (change != null) {
            statements.reportUnlogged(change, rows, requireNonNull(transaction), this::reportStatement);
            note(change);
            mapped.reader = null;
        }
    }

    @Override
    public void accept(ChangeType type, @Nullable Row before, @Nullable Row after, int size) {
        if (cascades == null || before == null) {
            if (!ofFilteredParent) {
                report(type, before, after, Cascade.NONE, size);
            }
            return;
        }
        Cascade cascade = cascades.of(before, after);
        tally.add(cascade, forMirror || !ofFilteredParent);
        if (!ofFilteredParent) {
            report(type, before, after, cascade, size);
        } else if (forMirror && !cascade.isEmpty()) {
            List<Column> keys = cascades.keyColumns();
            report(
                    type,
                    new KeyColumnsRow(before, keys),
                    after == null ? null : new KeyColumnsRow(after, keys),
                    cascade,
                    size);
        }
    }

    private void report(ChangeType type, @Nullable Row before, @Nullable Row after, Cascade cascade, int size) {
        Table definition = requireNonNull(table);
        long index = counter.nextIndex(definition.name());
        int overhead = rowsReported == 0 ? EVENT_OVERHEAD + TRANSACTION_OVERHEAD : EVENT_OVERHEAD;
        requireNonNull(changes)
                .accept(
                        new RowChange(
                                type,
                                definition,
                                before,
                                after,
                                ofFilteredParent ? null : originalSql,
                                requireNonNull(transaction),
                                timestamp,
                                index,
                                rowsReported++,
                                false,
                                cascade),
                        size + overhead + unchargedSqlSize);
        unchargedSqlSize = 0;
    }
}
