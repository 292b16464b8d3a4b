package dev.tailrace.sink.sql.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.Field;
import dev.tailrace.sink.sql.destination.Step;
import dev.tailrace.sink.sql.destination.TargetName;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.SqlBuffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The data of the state table's rows: a version, then counts in four bytes and strings after their counts. */
final class StateFormat {
    private static final int VERSION = 1;

    private StateFormat() {}

    /** @param fingerprint the witness's, just before the step was tried; null if it has not been */
    record StoredStep(Step step, @Nullable String fingerprint) {}

    static byte[] write(MirroredTable table) {
        SqlBuffer out = new SqlBuffer().put(VERSION);
        put(out, List.of(table.source.database(), table.source.table(), table.name.schema(), table.name.table()));
        out.put(table.frozen ? 1 : 0).put(table.dropped ? 1 : 0).put(table.shadowChanged ? 1 : 0);
        put(out, table.droppedColumns);
        put(out, table.live);
        put(out, table.shadow);
        return out.toArray();
    }

    static MirroredTable readTable(String name, byte[] data) {
        ByteBuffer in = open(name, data);
        List<String> names = strings(in);
        MirroredTable table = new MirroredTable(
                new TableName(names.get(0), names.get(1)), new TargetName(names.get(2), names.get(3)));
        table.frozen = in.get() == 1;
        table.dropped = in.get() == 1;
        table.shadowChanged = in.get() == 1;
        table.droppedColumns.addAll(strings(in));
        table.live = target(in);
        table.shadow = target(in);
        return table;
    }

    static byte[] write(StoredStep stored) {
        SqlBuffer out = new SqlBuffer().put(VERSION);
        TargetName witness = stored.step.witness();
        put(out, stored.step.statements());
        put(out, witness == null ? List.of() : List.of(witness.schema(), witness.table()));
        put(out, stored.fingerprint == null ? List.of() : List.of(stored.fingerprint));
        return out.toArray();
    }

    static StoredStep readStep(String name, byte[] data) {
        ByteBuffer in = open(name, data);
        List<String> statements = strings(in);
        List<String> witness = strings(in);
        return new StoredStep(
                new Step(statements, witness.isEmpty() ? null : new TargetName(witness.get(0), witness.get(1))),
                strings(in).stream().findFirst().orElse(null));
    }

    static byte[] write(List<String> strings) {
        SqlBuffer out = new SqlBuffer().put(VERSION);
        put(out, strings);
        return out.toArray();
    }

    static List<String> readStrings(String name, byte[] data) {
        return strings(open(name, data));
    }

    private static void put(SqlBuffer out, @Nullable TargetTable table) {
        out.put(table == null ? 0 : table.ours() ? 1 : 2);
        if (table != null) {
            put(out, List.of(table.name().schema(), table.name().table(), table.id()));
            out.putInt(table.key().size());
            table.key().forEach(out::putInt);
            out.putInt(table.fields().size());
            table.fields()
                    .forEach(field -> put(
                            out,
                            List.of(field.source(), field.sourceType(), field.override(), field.name(), field.type())));
        }
    }

    private static @Nullable TargetTable target(ByteBuffer in) {
        int origin = in.get();
        if (origin == 0) {
            return null;
        }
        List<String> names = strings(in);
        List<Integer> key = list(in, in::getInt);
        List<Field> fields = list(in, () -> {
            List<String> parts = strings(in);
            return new Field(parts.get(0), parts.get(1), parts.get(2), parts.get(3), parts.get(4));
        });
        return new TargetTable(new TargetName(names.get(0), names.get(1)), names.get(2), fields, key, origin == 1);
    }

    private static void put(SqlBuffer out, Collection<String> strings) {
        out.putInt(strings.size());
        for (String string : strings) {
            byte[] utf8 = string.getBytes(UTF_8);
            out.putInt(utf8.length).put(utf8);
        }
    }

    private static List<String> strings(ByteBuffer in) {
        return list(in, () -> {
            byte[] utf8 = new byte[in.getInt()];
            in.get(utf8);
            return new String(utf8, UTF_8);
        });
    }

    private static <T> List<T> list(ByteBuffer in, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }

    private static ByteBuffer open(String name, byte[] data) {
        if (data.length == 0 || data[0] != VERSION) {
            throw Checkpoint.unknownFormat(name);
        }
        return ByteBuffer.wrap(data).position(1);
    }
}
