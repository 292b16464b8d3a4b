package dev.tailrace.connect.checkpoint;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.checkpoint.UnfinishedTransaction;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which changes a step holds, in order. A count alone would not do: another server may send transactions in another
 * order, and another filter admits other tables. Snapshot rows and heartbeats have no identity, and are left out.
 */
final class Outline {
    /** The stored count of a stretch that is one uncounted DDL event. */
    private static final long REDEFINED = 0;

    private final List<Stretch> stretches = new ArrayList<>();
    private long changes;
    private @Nullable ChangeEvent previous;

    /** Consecutive changes of one table in one transaction, or the news that the table was redefined. */
    private static final class Stretch {
        final UnfinishedTransaction afterFirst;
        long length;

        Stretch(UnfinishedTransaction afterFirst, long length) {
            this.afterFirst = afterFirst;
            this.length = length;
        }
    }

    void add(ChangeEvent event) {
        if (event.type() == ChangeType.SNAPSHOT || event.type() == ChangeType.HEARTBEAT) {
            return;
        }
        if (previous != null && follows(previous, event)) {
            stretches.get(stretches.size() - 1).length++;
        } else {
            stretches.add(new Stretch(
                    UnfinishedTransaction.untouched(event.transaction()).after(List.of(event)), 1));
        }
        previous = event;
        changes++;
    }

    long changes() {
        return changes;
    }

    /** The same position, with the first so many changes marked as delivered, so that the engine passes over them. */
    Progress advance(Progress before, long count) {
        Map<Object, UnfinishedTransaction> delivered = new LinkedHashMap<>();
        before.unfinished().forEach(transaction -> delivered.put(identity(transaction), transaction));
        long left = count;
        for (int i = 0; left > 0; i++) {
            Stretch stretch = stretches.get(i);
            long taken = Math.min(left, stretch.length);
            UnfinishedTransaction first = stretch.afterFirst;
            UnfinishedTransaction earlier = delivered.getOrDefault(identity(first), first);
            Map<TableName, Long> counts = new HashMap<>(earlier.delivered());
            first.delivered().forEach((table, one) -> counts.merge(table, one + taken - 1, Math::max));
            Set<TableName> redefined = new HashSet<>(earlier.redefined());
            redefined.addAll(first.redefined());
            delivered.put(identity(first), new UnfinishedTransaction(first.gtid(), first.start(), counts, redefined));
            left -= taken;
        }
        return new Progress(before.position(), List.copyOf(delivered.values()));
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(stretches.size());
        for (Stretch stretch : stretches) {
            UnfinishedTransaction first = stretch.afterFirst;
            Map.Entry<TableName, Long> count = first.delivered().isEmpty()
                    ? Map.entry(first.redefined().iterator().next(), REDEFINED)
                    : first.delivered().entrySet().iterator().next();
            out.writeUTF(Objects.toString(first.gtid(), ""));
            out.writeUTF(first.start().toString());
            out.writeUTF(count.getKey().database());
            out.writeUTF(count.getKey().table());
            out.writeLong(count.getValue());
            out.writeLong(stretch.length);
        }
    }

    static Outline read(DataInput in) throws IOException {
        Outline outline = new Outline();
        for (int left = in.readInt(); left > 0; left--) {
            Stretch stretch = new Stretch(readAfterFirst(in), in.readLong());
            outline.stretches.add(stretch);
            outline.changes += stretch.length;
        }
        return outline;
    }

    private static UnfinishedTransaction readAfterFirst(DataInput in) throws IOException {
        String text = in.readUTF();
        Gtid gtid = text.isEmpty() ? null : Gtid.parse(text);
        FilePosition start = FilePosition.parse(in.readUTF());
        TableName table = new TableName(in.readUTF(), in.readUTF());
        long count = in.readLong();
        return count == REDEFINED
                ? new UnfinishedTransaction(gtid, start, Map.of(), Set.of(table))
                : new UnfinishedTransaction(gtid, start, Map.of(table, count), Set.of());
    }

    private static boolean follows(ChangeEvent earlier, ChangeEvent event) {
        return earlier.index() >= 0
                && event.index() == earlier.index() + 1
                && event.transaction().equals(earlier.transaction())
                && Objects.equals(event.table(), earlier.table())
                && Objects.equals(event.database(), earlier.database());
    }

    private static Object identity(UnfinishedTransaction transaction) {
        return transaction.gtid() == null ? transaction.start() : transaction.gtid();
    }
}
