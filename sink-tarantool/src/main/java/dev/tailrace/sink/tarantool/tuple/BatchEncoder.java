package dev.tailrace.sink.tarantool.tuple;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.tarantool.mapping.Layout;
import dev.tailrace.sink.tarantool.mapping.Mappings;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePacker;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Encodes a batch's events as the array of changes that {@code apply} in mirror.lua takes. */
public final class BatchEncoder {
    private static final Logger LOG = LoggerFactory.getLogger(BatchEncoder.class);

    private final String sink;
    private final Mappings mappings;
    private final List<Layout> layouts;
    private final ZoneId zone;
    private final Map<TableName, Prepared> prepared = new HashMap<>();
    private final Map<Integer, TableName> spellings = new HashMap<>();

    private record Prepared(Table table, TableEncoder encoder) {}

    public BatchEncoder(String sink, Mappings mappings, List<Layout> layouts, ZoneId zone) {
        this.sink = sink;
        this.mappings = mappings;
        this.layouts = layouts;
        this.zone = zone;
    }

    public void encode(List<ChangeEvent> events, MessagePacker out) throws IOException {
        try (MessageBufferPacker changes = MessagePack.newDefaultBufferPacker()) {
            int count = 0;
            for (ChangeEvent event : events) {
                if (event instanceof RowChange row) {
                    encoderFor(row.definition()).encode(row, changes);
                    count++;
                } else {
                    for (int number : emptiedBy((StatementChange) event)) {
                        changes.packArrayHeader(2).packString("truncate").packInt(number);
                        count++;
                    }
                }
            }
            out.packArrayHeader(count).addPayload(changes.toByteArray());
        }
    }

    @SuppressWarnings("ReferenceEquality") // Rows share one Table for as long as it keeps its shape.
    private TableEncoder encoderFor(Table table) {
        Prepared known = prepared.get(table.name());
        if (known == null || known.table != table) {
            known = new Prepared(table, prepare(table));
            prepared.put(table.name(), known);
        }
        return known.encoder;
    }

    private TableEncoder prepare(Table table) {
        int number = mappingOf(table.name());
        for (Layout layout : layouts) {
            for (Layout.Member member : layout.members()) {
                if (member.number() == number) {
                    return new TableEncoder(table, layout, member, zone);
                }
            }
        }
        throw new IllegalArgumentException(table.name() + " is not mapped");
    }

    private int mappingOf(TableName table) {
        int number = mappings.indexOf(table);
        TableName earlier = spellings.putIfAbsent(number, table);
        if (earlier != null && !earlier.equals(table)) {
            throw new TailraceException("The tables " + earlier + " and " + table
                    + " differ only in letter case, so both match one mapping. Give each its own, spelled exactly.");
        }
        return number;
    }

    /** The numbers of the mappings whose tables the statement leaves without rows. */
    private List<Integer> emptiedBy(StatementChange change) {
        String database = change.database();
        String table = change.table();
        if (database == null || !Statements.discardsAllRows(change)) {
            if (Statements.mayChangeRowsUnseen(change)) {
                LOG.warn(
                        "event=statement_not_mirrored sink={} database={} table={} position={}"
                                + " note=\"If it changed rows, empty the space and load it again from a snapshot.\"",
                        sink,
                        database,
                        table,
                        change.transaction().position());
            }
            return List.of();
        } else if (table != null) {
            return List.of(mappingOf(new TableName(database, table)));
        }
        String spelling = mappings.spellingOf(database);
        return mappings.all().stream()
                .filter(mapping -> mapping.table().database().equals(spelling))
                .map(mapping -> new TableName(database, mapping.table().table()))
                .filter(mappings::admits)
                .map(mappings::indexOf)
                .distinct()
                .toList();
    }
}
