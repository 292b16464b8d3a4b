package dev.tailrace.format.transaction;

import static java.util.Objects.requireNonNullElse;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.table.Letters;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.format.rows.TableReader;
import dev.tailrace.schema.statement.Subject;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tables that table maps describe. A server repeats a table's map before every statement and reuses table ids,
 * so what is worked out for a table is kept under the map's bytes, and an id counts only within its transaction.
 */
final class MappedTables {
    private static final int ID_AND_FLAGS = 8;
    /** Tables may be made and dropped without end, by DDL that is not logged. Past so many, all are forgotten. */
    static final int MAX_TABLES = 500_000;

    /** One shape of one table. */
    static final class Mapped {
        final TableMap map;
        final boolean admitted;

        /** Whether it is filtered, and yet its latest map was held because its changes may cascade. */
        boolean heldAsParent;

        @Nullable
        TableReader reader;

        private final byte[] description;
        private boolean forgotten;

        // The id under which the reader was last known to be right, and in which file: a restart uses ids again.
        private long id;
        private String file = "";
        private @Nullable FilePosition checkedUntil;

        private Mapped(TableMap map, boolean admitted, byte[] description) {
            this.map = map;
            this.admitted = admitted;
            this.description = description;
        }

        /** Whether the table may have changed unseen before these rows. Every ALTER gives it a new id, logged or not. */
        boolean needsCheck(long newId, FilePosition transaction) {
            boolean sameId = newId == id && transaction.file().equals(file);
            id = newId;
            file = transaction.file();
            return reader == null || (!sameId && checkedUntil != null && transaction.compareTo(checkedUntil) >= 0);
        }

        void checkedUntil(@Nullable FilePosition position) {
            checkedUntil = position;
        }
    }

    private final TableFilter filter;
    private final Supplier<Dialect> writer;
    private final Map<ByteBuffer, Mapped> byDescription = new HashMap<>();

    /** By database and then table, in any case, so that DDL need not look at every table. */
    private final Map<String, Map<String, List<Mapped>>> byName = new HashMap<>();

    private Map<Long, Mapped> earlierById = new HashMap<>();
    private @Nullable Mapped latest;
    private long latestId = -1;

    MappedTables(TableFilter filter, Supplier<Dialect> writer) {
        this.filter = filter;
        this.writer = writer;
    }

    void startTransaction() {
        latestId = -1;
        if (!earlierById.isEmpty()) {
            earlierById = new HashMap<>();
        }
    }

    Mapped bind(Event tableMap) {
        long id = TableMap.tableId(tableMap);
        if (latest != null && latestId >= 0 && latestId != id) {
            earlierById.put(latestId, latest);
        }
        latest = describedBy(tableMap);
        latestId = id;
        return latest;
    }

    Mapped of(Event rows) {
        long id = TableMap.tableId(rows);
        Mapped table = id == latestId ? latest : earlierById.get(id);
        if (table == null) {
            throw new DecodeException("The log is damaged: it has rows for table id " + id + ", but no table map.");
        }
        return table;
    }

    /** DDL can change names and labels and yet leave the map's bytes as they were. */
    void forget(Subject stale) {
        Map<String, List<Mapped>> database = byName.get(Letters.loosely(stale.database()));
        if (database == null) {
            return;
        }
        if (stale.table() == null) {
            database.values().forEach(this::forget);
            database.clear();
        } else {
            forget(requireNonNullElse(database.remove(Letters.loosely(stale.table())), List.of()));
        }
        if (database.isEmpty()) {
            byName.remove(Letters.loosely(stale.database()));
        }
    }

    private void forget(List<Mapped> shapes) {
        for (Mapped shape : shapes) {
            byDescription.remove(ByteBuffer.wrap(shape.description));
            shape.reader = null;
            shape.forgotten = true;
        }
    }

    private Mapped describedBy(Event tableMap) {
        ByteReader body = tableMap.body();
        body.skip(ID_AND_FLAGS);
        if (latest != null
                && !latest.forgotten
                && Arrays.equals(
                        latest.description,
                        0,
                        latest.description.length,
                        body.array(),
                        body.position(),
                        tableMap.end())) {
            return latest;
        }
        Mapped table = byDescription.get(ByteBuffer.wrap(body.array(), body.position(), body.remaining()));
        return table != null ? table : remember(TableMap.parse(tableMap, writer.get()), body.bytes(body.remaining()));
    }

    private Mapped remember(TableMap map, byte[] description) {
        if (byDescription.size() >= MAX_TABLES) {
            byDescription.clear();
            byName.clear();
        }
        Mapped table = new Mapped(map, filter.admits(map.name()), description);
        byDescription.put(ByteBuffer.wrap(description), table);
        byName.computeIfAbsent(Letters.loosely(map.name().database()), any -> new HashMap<>())
                .computeIfAbsent(Letters.loosely(map.name().table()), any -> new ArrayList<>(1))
                .add(table);
        return table;
    }
}
