package dev.tailrace.format.rows;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.value.UnrevealedLabels;
import dev.tailrace.schema.definition.Labels;
import dev.tailrace.schema.definition.TableDefinition;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Splits one table's rows events into rows. One thread uses it, and every reader that is made from it. */
public final class TableReader {
    private final Table table;
    private final TableShape shape;
    private final Layouts firstImages;
    private final Layouts secondImages;
    private final @Nullable Slot rowEnd;
    private final boolean showsJsonEdits;
    private final boolean hasUnrevealedLabels;

    private TableReader(TableShape shape) {
        table = shape.table();
        this.shape = shape;
        firstImages = new Layouts(shape);
        secondImages = new Layouts(shape);
        rowEnd = RowVersions.periodEnd(shape);
        showsJsonEdits = false;
        hasUnrevealedLabels = Labels.anyUnrevealed(table);
    }

    private TableReader(TableReader model, Table table, boolean showsJsonEdits) {
        this.table = table;
        shape = model.shape;
        firstImages = model.firstImages;
        secondImages = model.secondImages;
        rowEnd = model.rowEnd;
        this.showsJsonEdits = showsJsonEdits;
        hasUnrevealedLabels = model.hasUnrevealedLabels;
    }

    /** @throws DefinitionMismatchException if the map contradicts the definition */
    public static TableReader of(TableMap map, TableDefinition definition) {
        return new TableReader(TableShape.of(map.logged(), definition));
    }

    /**
     * Uses whatever the map says. Unless it {@linkplain TableMap#describesItself describes itself}, unnamed columns are
     * {@code @1}, {@code @2} and so on, and values may be ambiguous.
     */
    public static TableReader of(TableMap map) {
        return new TableReader(TableShape.of(map.logged()));
    }

    /** @param details as {@link Table#withDetails} takes them */
    public TableReader withDetails(Function<TableName, TableDetails> details) {
        return new TableReader(this, table.withDetails(details), showsJsonEdits);
    }

    /** For a table that differs from this one in nothing but its name. */
    public TableReader named(TableName name) {
        return new TableReader(this, table.named(name), showsJsonEdits);
    }

    /**
     * For a person reading files: JSON edits whose document the log lacks are shown as edits. Otherwise they are an
     * error, because a sink would take them for the value.
     */
    public TableReader showingJsonEdits() {
        return new TableReader(this, table, true);
    }

    public Table table() {
        return table;
    }

    /** The rows keep the event's array, which must never change afterwards. */
    public void read(Event rowsEvent, RowConsumer consumer) {
        readAsLogged(rowsEvent, rowEnd == null ? consumer : new RowVersions(rowEnd, consumer));
    }

    /** The same, with a system-versioned table's history as rows like any other. */
    public void readAsLogged(Event rowsEvent, RowConsumer consumer) {
        try {
            split(rowsEvent, consumer);
        } catch (DecodeException e) {
            throw e.at(table.name());
        }
    }

    /** Why the event needs a better definition: a row holds a label that this one lacks. Null if none does. */
    public @Nullable String missingLabel(Event rowsEvent) {
        if (!hasUnrevealedLabels) {
            return null;
        }
        Set<String> reasons = new LinkedHashSet<>();
        read(rowsEvent, (type, before, after, size) -> {
            findMissingLabels(before, reasons);
            findMissingLabels(after, reasons);
        });
        return reasons.isEmpty() ? null : String.join("; ", reasons);
    }

    private void findMissingLabels(@Nullable Row row, Set<String> reasons) {
        for (Slot slot : shape.slots()) {
            if (slot.reader() instanceof UnrevealedLabels labels && row instanceof RowImage image) {
                ByteReader value = image.value(slot);
                if (value != null) {
                    labels.objection(value.array(), value.position(), value.remaining())
                            .ifPresent(reasons::add);
                }
            }
        }
    }

    private void split(Event event, RowConsumer consumer) {
        ChangeType type = changeType(event.type());
        ByteReader in = TableMap.afterTableId(event);
        if (event.type() >= EventType.WRITE_ROWS) {
            // The length of the extra data counts itself.
            in.skip(in.uint16() - 2);
        }
        long columns = in.packed();
        if (columns != shape.slots().size()) {
            throw new DecodeException("The event is damaged: it has " + columns + " columns, and its table map "
                    + shape.slots().size() + ".");
        }
        ImageLayout first = firstImages.next(in);
        ImageLayout second = type == ChangeType.UPDATE ? secondImages.next(in) : null;
        boolean completes = second != null && second.size() < first.size() && isFullNodup(first, second);
        // An insert of nothing but defaults has an image of no bytes, under binlog_row_image = MINIMAL.
        if (!in.hasRemaining() && type == ChangeType.INSERT && first.isEmpty()) {
            consumer.accept(type, null, first.next(table, in), 0);
        }
        while (in.hasRemaining()) {
            int start = in.position();
            RowImage row = first.next(table, in);
            Row after = null;
            if (second != null) {
                after = event.type() == EventType.PARTIAL_UPDATE_ROWS
                        ? PartialJson.afterImage(in, shape, row, second, showsJsonEdits)
                        : second.next(table, in);
                after = completes ? after.over(row) : after;
            }
            int size = in.position() - start;
            if (size == 0) {
                throw new DecodeException("The event is damaged: it has rows, but no columns in them.");
            }
            consumer.accept(
                    type, type == ChangeType.INSERT ? null : row, type == ChangeType.INSERT ? row : after, size);
        }
    }

    /**
     * Whether what the after image lacks is as the before image has it. MINIMAL logs only the key before, and is left
     * as it is. A generated column can change without being set.
     */
    private boolean isFullNodup(ImageLayout before, ImageLayout after) {
        if (!shape.writer().has(Trait.OMITS_UNCHANGED_COLUMNS)
                || (before.size() == table.primaryKey().size()
                        && before.size() < shape.slots().size())) {
            return false;
        }
        for (ColumnDetails details : table.details().columns()) {
            Column column = details.source().isGenerated()
                    ? table.column(details.name()).orElse(null)
                    : null;
            if (column != null && before.placeOf(column) >= 0 && after.placeOf(column) < 0) {
                return false;
            }
        }
        return true;
    }

    public static ChangeType changeType(int eventType) {
        return switch (eventType) {
            case EventType.WRITE_ROWS, EventType.WRITE_ROWS_V1 -> ChangeType.INSERT;
            case EventType.UPDATE_ROWS, EventType.UPDATE_ROWS_V1, EventType.PARTIAL_UPDATE_ROWS -> ChangeType.UPDATE;
            case EventType.DELETE_ROWS, EventType.DELETE_ROWS_V1 -> ChangeType.DELETE;
            default -> throw new DecodeException("An event of type " + eventType + " holds no rows.");
        };
    }
}
