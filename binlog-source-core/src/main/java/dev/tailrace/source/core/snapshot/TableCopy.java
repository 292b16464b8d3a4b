package dev.tailrace.source.core.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.source.Repairs;
import dev.tailrace.domain.table.TableName;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far the copy of one table has got. */
final class TableCopy {
    /** Moved rows are selected once there are this many, or else at the end of the table. */
    private static final int MOVED_ROWS_PER_CHUNK = 200;

    private static final int MAX_MOVED_KEY_CHARACTERS = 256 << 10;

    final TableName name;

    /** Whether the sink can go on without it. Otherwise it is owed the table, and stops if the copy fails. */
    final boolean requested;

    /** The key's columns; empty until copying begins. */
    private List<String> key = List.of();

    /** All that decides the key's order. Under another, the cursor means nothing. */
    private String order = "";

    /** The fingerprint of the columns under which rows were last delivered; empty if DDL has been delivered since. */
    private String columns = "";

    private @Nullable RowKey cursor;
    private boolean pastLastRow;
    private long rows;

    /** Whether rows that it has delivered have gone stale, so that another copy must follow it. */
    private boolean again;

    /** Where partial images have moved rows that the sink may not have whole. The cursor may never come by there. */
    private final Set<RowKey> movedRows = new LinkedHashSet<>();

    private int movedKeyCharacters;

    /** The only rows that are wanted, or null. It is not stored, so after a restart the whole table is copied. */
    private Repairs.@Nullable Rows repair;

    /** Of a repair's keys, those whose rows the sink is to delete first. */
    private final Map<RowKey, Row> extraRows = new HashMap<>();

    TableCopy(TableName name, boolean requested) {
        this.name = name;
        this.requested = requested;
    }

    /** The first format has none of the three lines that follow the cursor. */
    static TableCopy parseFirstFormat(TableName name, List<String> lines, boolean requested) {
        List<String> all = new ArrayList<>(lines);
        all.addAll(5, List.of(Boolean.toString(requested), "", "false"));
        return parse(name, all);
    }

    static TableCopy parse(TableName name, List<String> lines) {
        TableCopy copy = new TableCopy(name, Boolean.parseBoolean(lines.get(5)));
        copy.rows = Long.parseLong(lines.get(0));
        copy.pastLastRow = Boolean.parseBoolean(lines.get(1));
        copy.key = lines.get(2).isEmpty()
                ? List.of()
                : Stream.of(lines.get(2).split(" ", -1)).map(TableCopy::decode).toList();
        copy.order = decode(lines.get(3));
        copy.cursor = lines.get(4).isEmpty() ? null : RowKey.parse(lines.get(4));
        copy.columns = lines.get(6);
        copy.again = Boolean.parseBoolean(lines.get(7));
        lines.subList(8, lines.size()).forEach(line -> copy.addMovedRow(RowKey.parse(line)));
        return copy;
    }

    List<String> toLines() {
        if (isRepair()) {
            return new TableCopy(name, requested).toLines();
        }
        List<String> lines = new ArrayList<>(List.of(
                Long.toString(rows),
                Boolean.toString(pastLastRow),
                key.stream().map(TableCopy::encode).collect(Collectors.joining(" ")),
                encode(order),
                cursor == null ? "" : cursor.toLine(),
                Boolean.toString(requested),
                columns,
                Boolean.toString(again)));
        movedRows.forEach(movedRow -> lines.add(movedRow.toLine()));
        return lines;
    }

    /** What may be stored of a copy whose keys are secret. It starts over from there. */
    TableCopy withoutKeys() {
        TableCopy bare = new TableCopy(name, requested);
        bare.rows = rows;
        return bare;
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    static String decode(String text) {
        return URLDecoder.decode(text, UTF_8);
    }

    boolean hasBegun() {
        return !key.isEmpty();
    }

    /** A table that is copied whole has no key, and so never counts as begun: it cannot be resumed. */
    void begin(List<String> keyColumns, String keyOrder, String fingerprint) {
        key = keyColumns;
        order = keyOrder;
        columns = fingerprint;
        rows = 0;
        repair = null;
    }

    void limitTo(Repairs.Rows chosen) {
        repair = chosen;
    }

    boolean isRepair() {
        return repair != null;
    }

    /** Begins as a copy that lacks only moved rows. False if it is no repair, or its keys do not fit the table. */
    boolean beginRepair(Paging paging, String keyOrder) {
        Repairs.Rows chosen = repair;
        if (chosen == null || !Set.copyOf(chosen.keyColumns()).equals(Set.copyOf(paging.keyNames()))) {
            return false;
        }
        Map<RowKey, Row> extra = paging.keysOf(chosen.keyColumns(), chosen.extra());
        Map<RowKey, Row> wrong = paging.keysOf(chosen.keyColumns(), chosen.wrong());
        if (extra == null || wrong == null) {
            return false;
        }
        begin(paging.keyNames(), keyOrder, paging.fingerprint());
        repair = chosen;
        pastLastRow = true;
        extraRows.putAll(extra);
        // Extra rows go first, since they may hold the unique values of others.
        movedRows.addAll(extra.keySet());
        movedRows.addAll(wrong.keySet());
        return true;
    }

    /** Null unless the sink is to delete what it holds under this key. */
    @Nullable
    Row extraRow(RowKey row) {
        return extraRows.get(row);
    }

    boolean isOrderedBy(String keyOrder) {
        return order.equals(keyOrder);
    }

    List<String> key() {
        return key;
    }

    @Nullable
    RowKey cursor() {
        return cursor;
    }

    long rows() {
        return rows;
    }

    /** Whether the sink has had its start or rows under other columns, and no DDL to apply to them. */
    boolean beganUnderOther(String fingerprint) {
        return hasBegun() && !columns.isEmpty() && !columns.equals(fingerprint);
    }

    void noteColumns(String fingerprint) {
        columns = fingerprint;
    }

    /** @param last null for a table that is copied whole */
    void advance(@Nullable RowKey last, int count) {
        cursor = last;
        rows += count;
    }

    void passLastRow(int count) {
        rows += count;
        pastLastRow = true;
    }

    void goStale() {
        again = true;
    }

    boolean isStale() {
        return again;
    }

    boolean isComplete() {
        return pastLastRow && movedRows.isEmpty();
    }

    /** Past the last row, the sink has every row whole but the moved rows. */
    boolean mayLack(RowKey row) {
        return !pastLastRow || movedRows.contains(row);
    }

    void addMovedRow(RowKey movedRow) {
        if (movedRows.add(movedRow)) {
            movedKeyCharacters += movedRow.toLine().length();
        }
    }

    void removeMovedRow(RowKey movedRow) {
        if (movedRows.remove(movedRow)) {
            movedKeyCharacters -= movedRow.toLine().length();
        }
    }

    boolean hasTooManyMovedRows() {
        return movedKeyCharacters > MAX_MOVED_KEY_CHARACTERS;
    }

    boolean hasMovedRowsDue() {
        return pastLastRow || movedRows.size() >= MOVED_ROWS_PER_CHUNK;
    }

    /** The moved rows to select now, or null if the next page comes first. */
    @Nullable
    Set<RowKey> dueMovedRows(int limit) {
        if (!hasMovedRowsDue()) {
            return null;
        }
        return movedRows.stream()
                .limit(Math.min(limit, MOVED_ROWS_PER_CHUNK))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
