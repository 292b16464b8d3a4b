package dev.tailrace.sink.tarantool;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.sink.MirrorReader;
import dev.tailrace.domain.sink.MirrorShape;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.tarantool.mapping.Layout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.value.Value;
import org.msgpack.value.ValueFactory;

/**
 * Reads each table's fields back from its space.
 *
 * <p>Where tables share a space, a row whose mapped values are all NULL cannot always be told from no row.
 */
final class SpaceReader implements MirrorReader {
    private record Place(Layout layout, Layout.Member member) {
        boolean isSecondary() {
            return layout.members().indexOf(member) > 0;
        }
    }

    private final TarantoolSettings settings;
    private final MirrorClient client;
    private final Map<Integer, Place> byMapping = new HashMap<>();

    SpaceReader(TarantoolSettings settings) {
        this.settings = settings;
        client = new MirrorClient(settings);
        try {
            for (Layout layout : client.layouts()) {
                layout.members().forEach(member -> byMapping.put(member.number(), new Place(layout, member)));
            }
        } catch (RuntimeException e) {
            client.close();
            throw e;
        }
    }

    @Override
    public Checkpoint checkpoint() {
        StampedCheckpoint settled = client.readSettled();
        if (settled == null) {
            throw new TransientException(
                    settings.server() + " has a batch half applied. Run Tailrace until it is finished.");
        }
        return settled;
    }

    @Override
    public MirrorShape shapeOf(Table table) {
        Place place = placeOf(table);
        if (place.layout.members().stream()
                .anyMatch(member -> !member.mapping().calls().isEmpty())) {
            return MirrorShape.notComparable("Functions write its space, and they may store anything.");
        }
        List<Column> key = new ArrayList<>();
        List<Column> values = new ArrayList<>();
        Map<Column, Object> inPlaceOfNull = new HashMap<>();
        for (Map.Entry<Integer, String> field : place.member.columns().entrySet()) {
            Column column = table.column(field.getValue()).orElse(null);
            if (column == null) {
                return MirrorShape.notComparable("The sink maps " + field.getValue() + ", but gets no such column.");
            }
            (place.layout.space().key().contains(field.getKey()) ? key : values).add(column);
            Value other = place.layout.nullReplacements().get(field.getKey());
            if (other != null) {
                inPlaceOfNull.put(column, boxed(other));
            }
        }
        return new MirrorShape(key, values, settings.zone(), inPlaceOfNull, blankRows(place), null);
    }

    private static Object boxed(Value value) {
        if (value.isIntegerValue()) {
            return value.asIntegerValue().toLong();
        }
        return value.isFloatValue() ? (Object) value.asFloatValue().toDouble() : value.toString();
    }

    private static MirrorShape.BlankRows blankRows(Place place) {
        if (place.isSecondary()) {
            return MirrorShape.BlankRows.ARE_LIKE_NONE;
        }
        return place.layout.members().size() > 1
                ? MirrorShape.BlankRows.MAY_STAND_FOR_NONE
                : MirrorShape.BlankRows.ARE_ROWS;
    }

    @Override
    public Coverage read(Table table, ValueVisitor values, Runnable endOfRow) {
        Place place = placeOf(table);
        Map<Integer, Column> columns = new HashMap<>();
        place.member
                .columns()
                .forEach((field, name) -> columns.put(field, table.column(name).orElseThrow()));
        Consumer<byte[]> pages = page -> {
            try (MessageUnpacker tuples = MessagePack.newDefaultUnpacker(page)) {
                while (tuples.hasNext()) {
                    List<Value> fields = tuples.unpackValue().asArrayValue().list();
                    // A tuple may be older, and so shorter, than the mapping.
                    columns.forEach((field, column) -> StoredFields.push(
                            field < fields.size() ? fields.get(field) : ValueFactory.newNil(), column, values));
                    endOfRow.run();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        String stamp = stamp();
        boolean inTree = client.walk(place.layout.space(), false, pages);
        if (place.isSecondary()) {
            client.walk(place.layout.space(), true, pages);
        }
        // A write to the primary table moves a secondary row between the two walks.
        boolean exhaustive = (inTree && !place.isSecondary()) || (stamp != null && stamp.equals(stamp()));
        return new Coverage(true, List.of(), exhaustive);
    }

    private @Nullable String stamp() {
        StampedCheckpoint settled = client.readSettled();
        return settled == null ? null : settled.stamp();
    }

    private Place placeOf(Table table) {
        return requireNonNull(byMapping.get(settings.mappings().indexOf(table.name())));
    }

    @Override
    public void close() {
        client.close();
    }
}
