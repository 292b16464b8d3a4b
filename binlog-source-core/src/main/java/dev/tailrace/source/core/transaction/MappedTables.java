package dev.tailrace.source.core.transaction;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.source.core.event.ByteReader;
import dev.tailrace.source.core.event.Event;
import dev.tailrace.source.core.rows.TableMap;
import dev.tailrace.source.core.rows.TableReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tables that table maps describe. A server repeats a table's map before every statement and reuses table ids,
 * so what is worked out for a table is kept under the map's bytes, and an id counts only within its transaction.
 */
final class MappedTables {
    private static final int ID_AND_FLAGS = 8;
    /** About 25,000 ordinary tables. Past it, everything is worked out afresh. */
    private static final int MAX_BYTES_OF_MAPS = 2 << 20;

    /** One shape of one table. */
    static final class Mapped {
        final TableMap map;
        final boolean admitted;

        @Nullable
        TableReader reader;

        private final byte[] description;

        private Mapped(TableMap map, boolean admitted, byte[] description) {
            this.map = map;
            this.admitted = admitted;
            this.description = description;
        }
    }

    private final TableFilter filter;
    private final Supplier<ServerVersion> writer;
    private final Map<ByteBuffer, Mapped> byDescription = new HashMap<>();
    private int bytesOfMaps;
    private Map<Long, Mapped> earlierById = new HashMap<>();
    private @Nullable Mapped latest;
    private long latestId = -1;

    MappedTables(TableFilter filter, Supplier<ServerVersion> writer) {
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
    void forgetReaders(Predicate<TableName> stale) {
        for (Mapped table : byDescription.values()) {
            if (table.reader != null && stale.test(table.map.name())) {
                table.reader = null;
            }
        }
    }

    private Mapped describedBy(Event tableMap) {
        ByteReader body = tableMap.body();
        body.skip(ID_AND_FLAGS);
        if (latest != null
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
        if (bytesOfMaps > MAX_BYTES_OF_MAPS) {
            byDescription.clear();
            bytesOfMaps = 0;
        }
        Mapped table = new Mapped(map, filter.admits(map.name()), description);
        byDescription.put(ByteBuffer.wrap(description), table);
        bytesOfMaps += description.length;
        return table;
    }
}
