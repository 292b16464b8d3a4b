package dev.tailrace.sink.tarantool.tuple;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.tarantool.mapping.Layout;
import dev.tailrace.sink.tarantool.mapping.Mappings;
import dev.tailrace.sink.tarantool.replay.CascadePlan;
import dev.tailrace.sink.tarantool.replay.CascadePlans;
import dev.tailrace.sink.tarantool.replay.StatementEffects;
import dev.tailrace.sink.tarantool.tuple.Targets.Target;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.msgpack.core.MessagePacker;

/** Encodes a batch's events as batches.lua takes them: the changes, and the foreign keys that those name. */
public final class BatchEncoder {
    private final Mappings mappings;
    private final Targets targets;
    private final CascadePlans plans;
    private final ZoneId zone;
    private final Map<TableName, Prepared> prepared = new HashMap<>();

    private record Prepared(Table table, TableEncoder encoder) {}

    public BatchEncoder(Mappings mappings, List<Layout> layouts, ZoneId zone) {
        this.mappings = mappings;
        this.targets = new Targets(mappings, layouts);
        this.plans = new CascadePlans(mappings);
        this.zone = zone;
    }

    public void encode(List<ChangeEvent> events, MessagePacker out) throws IOException {
        ChangeList changes = new ChangeList();
        Map<CascadePlan, CascadeEncoder> cascades = new LinkedHashMap<>();
        for (ChangeEvent event : events) {
            if (event instanceof RowChange row) {
                if (!row.cascade().ofFilteredParent()) {
                    encoderFor(row.definition()).encode(row, changes);
                }
                if (!row.cascade().isEmpty()) {
                    encodeCascade(row, cascades, changes);
                }
            } else if (event instanceof SnapshotMarker marker) {
                String kind = marker.type() == ChangeType.SNAPSHOT_START ? "start_copy" : "end_copy";
                changes.add(kind, targets.of(marker.definition().name()).number(), 0);
            } else {
                encodeStatement((StatementChange) event, changes);
            }
        }
        changes.packInto(out.packArrayHeader(2));
        out.packArrayHeader(foreignKeysOf(cascades));
        for (CascadeEncoder cascade : cascades.values()) {
            cascade.packForeignKeys(out);
        }
    }

    private void encodeCascade(RowChange row, Map<CascadePlan, CascadeEncoder> cascades, ChangeList changes)
            throws IOException {
        CascadeEncoder encoder = cascades.computeIfAbsent(
                plans.of(row),
                plan -> new CascadeEncoder(plan, row.definition(), targets, zone, foreignKeysOf(cascades) + 1));
        encoder.encodeStandings(changes);
        encoder.encode(row, changes);
    }

    private static int foreignKeysOf(Map<CascadePlan, CascadeEncoder> cascades) {
        return cascades.values().stream().mapToInt(CascadeEncoder::foreignKeys).sum();
    }

    private void encodeStatement(StatementChange statement, ChangeList changes) throws IOException {
        StatementEffects effects = StatementEffects.of(statement, mappings);
        for (TableName table : effects.created()) {
            changes.add("create", mappings.indexOf(table), 0);
        }
        for (TableName table : effects.emptied()) {
            int number = statement.table() == null
                    ? mappings.indexOf(table)
                    : targets.of(table).number();
            changes.add("truncate", number, 0);
        }
        for (TableName table : effects.stale()) {
            changes.add("await_copy", mappings.indexOf(table), 0);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Rows share one Table for as long as it keeps its shape.
    private TableEncoder encoderFor(Table table) {
        Prepared known = prepared.get(table.name());
        if (known == null || known.table != table) {
            Target target = targets.of(table.name());
            known = new Prepared(table, new TableEncoder(table, target.layout(), target.member(), zone));
            prepared.put(table.name(), known);
        }
        return known.encoder;
    }
}
