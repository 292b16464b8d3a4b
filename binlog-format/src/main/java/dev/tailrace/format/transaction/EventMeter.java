package dev.tailrace.format.transaction;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.usage.Share.Purpose;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.event.QueryEvent;
import dev.tailrace.format.group.Control;
import dev.tailrace.format.history.FileHistory;
import dev.tailrace.format.history.Readers;
import dev.tailrace.format.history.StatementEffect;
import dev.tailrace.format.rows.RowConsumer;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.schema.statement.StatementKind;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the table and the operation that each unpacked event is there for, and counts its rows.
 *
 * <p>A statement's text, its variables and any file that it loads go to the first change that follows them. GTIDs,
 * commits and statements such as GRANT belong to no table.
 */
final class EventMeter {
    private static final int MAX_UNCOUNTED = 20;

    private final ShareTally tally;
    private final TableFilter filter;
    private final Supplier<Dialect> writer;
    private final MappedTables tables;
    private final FileHistory history;
    private final Readers readers = new Readers();
    private final Set<TableName> uncounted = new LinkedHashSet<>();
    private long rows;
    private final RowConsumer counter = (type, before, after, size) -> rows++;

    EventMeter(Selection selection, Supplier<Dialect> writer, ShareTally tally) {
        this.tally = tally;
        this.writer = writer;
        filter = selection.tables();
        tables = new MappedTables(filter, writer);
        history = new FileHistory(selection.schemaFile());
    }

    void startGroup() {
        tables.startTransaction();
    }

    /** The first few tables whose rows cannot be told apart without a definition. */
    Set<TableName> uncounted() {
        return uncounted;
    }

    /**
     * @param kind of the stored event that holds this one
     * @param events 0 if that one has been counted
     */
    void add(Event event, String kind, long events, FilePosition group) {
        long bytes = event.lengthInLog();
        int type = event.type();
        if (EventType.holdsRows(type)) {
            MappedTables.Mapped table = tables.of(event);
            change(
                    new Purpose(kind, table.map.name(), TableReader.changeType(type), table.admitted),
                    events,
                    bytes,
                    table.admitted ? rowsIn(event, table, group) : 0);
        } else if (type == EventType.TABLE_MAP) {
            tally.addLead(kind, tables.bind(event), events, bytes);
        } else if (EventType.leadsToChange(type)) {
            tally.addLead(kind, null, events, bytes);
        } else if (EventType.holdsStatement(type) && Control.of(event) == null) {
            change(
                    purposeOf(history.apply(QueryEvent.parse(event, writer.get()), writer.get(), group), kind),
                    events,
                    bytes,
                    0);
        } else {
            tally.add(new Purpose(kind, null, null, true), events, bytes, 0);
        }
    }

    private void change(Purpose purpose, long events, long bytes, long count) {
        tally.chargeLeads(purpose.table(), purpose.operation(), purpose.admitted());
        tally.add(purpose, events, bytes, count);
    }

    /** A statement about several tables goes to the first that is admitted. */
    private Purpose purposeOf(StatementEffect effect, String kind) {
        effect.stale().forEach(tables::forget);
        ChangeType operation = switch (effect.kind()) {
            case DDL -> ChangeType.DDL;
            case TRUNCATE -> ChangeType.TRUNCATE;
            case DATA -> ChangeType.STATEMENT;
            case NONE -> null;
        };
        for (StatementEffect.Target target : effect.targets()) {
            TableName name = target.table() == null ? null : new TableName(target.database(), target.table());
            if (name == null ? filter.admitsAnyIn(target.database()) : filter.admits(name)) {
                return new Purpose(kind, name, operation, true);
            }
        }
        boolean mayWriteAny = effect.kind() == StatementKind.DATA && !effect.certain();
        return new Purpose(kind, null, operation, operation == null || mayWriteAny);
    }

    private long rowsIn(Event event, MappedTables.Mapped table, FilePosition group) {
        if (table.reader == null) {
            table.reader = readerFor(event, table, group);
        }
        rows = 0;
        if (table.reader != null) {
            table.reader.readAsLogged(event, counter);
        } else if (uncounted.size() < MAX_UNCOUNTED) {
            uncounted.add(table.map.name());
        }
        return rows;
    }

    /** The map gives the width of every type but MariaDB's old temporal ones. */
    private @Nullable TableReader readerFor(Event event, MappedTables.Mapped table, FilePosition group) {
        try {
            return readers.fromMapAlone(table.map).showingJsonEdits();
        } catch (DecodeException needsDefinition) {
            try {
                return history.readerFor(table.map, event, group);
            } catch (DecodeException hasNone) {
                return null;
            }
        }
    }
}
