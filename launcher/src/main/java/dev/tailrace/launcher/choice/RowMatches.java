package dev.tailrace.launcher.choice;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.usage.GroupUsage;
import dev.tailrace.domain.usage.Share;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts each group down to the rows that {@code --where} chooses. A row's part of a transaction's bytes for its table and
 * operation is the same as any other's.
 */
final class RowMatches implements ChangeListener {
    private record Rows(@Nullable TableName table, @Nullable ChangeType operation) {
        static Rows of(Share share) {
            return new Rows(share.purpose().table(), share.purpose().operation());
        }
    }

    private final Supplier<@Nullable GroupUsage> groups;
    private final TransactionWindow window;
    private final Consumer<GroupUsage> consumer;
    private final Map<Rows, Long> matched = new HashMap<>();

    /** Their rows are reported only with their commit. */
    private final Map<String, GroupUsage> prepared = new HashMap<>();

    /** @param groups those of the same log */
    RowMatches(Supplier<@Nullable GroupUsage> groups, TransactionWindow window, Consumer<GroupUsage> consumer) {
        this.groups = groups;
        this.window = window;
        this.consumer = consumer;
    }

    static boolean isOfRows(Share share) {
        ChangeType operation = share.purpose().operation();
        return operation == ChangeType.INSERT || operation == ChangeType.UPDATE || operation == ChangeType.DELETE;
    }

    @Override
    public void accept(ChangeEvent change, int size) {
        if (change instanceof RowChange row) {
            matched.merge(new Rows(row.definition().name(), row.type()), 1L, Long::sum);
        }
    }

    @Override
    public void endTransaction(Transaction transaction, Boundary end) {
        for (GroupUsage group = groups.get(); group != null; group = groups.get()) {
            GroupUsage changes = group.kind() == GroupUsage.Kind.XA_VERDICT ? prepared.remove(group.xa()) : group;
            if (group.kind() == GroupUsage.Kind.XA_PREPARE) {
                prepared.put(group.xa(), group);
                changes = null;
            }
            boolean inWindow = window.test(group.transaction());
            if (group.transaction().position().equals(transaction.position())) {
                if (inWindow && changes != null) {
                    consumer.accept(narrowed(changes));
                }
                break;
            }
        }
        matched.clear();
    }

    private GroupUsage narrowed(GroupUsage group) {
        Map<Rows, Long> logged = new HashMap<>();
        group.shares().forEach(share -> logged.merge(Rows.of(share), share.rows(), Long::sum));
        Map<Rows, Long> chosen = new HashMap<>();
        // A system-versioned table's delete is logged as an update.
        matched.forEach((rows, count) -> chosen.merge(
                logged.containsKey(rows) ? rows : new Rows(rows.table(), ChangeType.UPDATE), count, Long::sum));
        Map<Rows, Long> left = new HashMap<>(chosen);
        List<Share> shares = new ArrayList<>();
        for (Share share : group.shares()) {
            Rows rows = Rows.of(share);
            long count = chosen.getOrDefault(rows, 0L);
            if (!isOfRows(share)) {
                shares.add(share);
            } else if (count > 0) {
                double part = (double) count / Math.max(count, logged.getOrDefault(rows, 0L));
                long here = Math.min(share.rows(), left.getOrDefault(rows, 0L));
                left.merge(rows, -here, Long::sum);
                shares.add(new Share(
                        share.purpose(),
                        (long) Math.ceil(share.events() * part),
                        Math.round(share.bytes() * part),
                        here));
            }
        }
        return group.with(shares);
    }
}
