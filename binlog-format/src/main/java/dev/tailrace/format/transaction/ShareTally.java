package dev.tailrace.format.transaction;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.usage.Share;
import dev.tailrace.domain.usage.Share.Purpose;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up one group's bytes by purpose. An event that leads up to a change waits, and is charged to that change. */
final class ShareTally {
    /** @param table of a table map; null for what is charged to any table's change */
    private record Lead(String event, MappedTables.@Nullable Mapped table, long events, long bytes) {}

    private static final class Count {
        long events;
        long bytes;
        long rows;
    }

    private final List<Lead> leads = new ArrayList<>();
    private Map<Purpose, Count> counts = new LinkedHashMap<>();
    private boolean afterChange;

    void add(Purpose purpose, long events, long bytes, long rows) {
        Count count = counts.computeIfAbsent(purpose, any -> new Count());
        count.events += events;
        count.bytes += bytes;
        count.rows += rows;
    }

    void addLead(String event, MappedTables.@Nullable Mapped table, long events, long bytes) {
        if (afterChange) {
            chargeIdleLeads();
        }
        Lead last = leads.isEmpty() ? null : leads.get(leads.size() - 1);
        // A loaded file comes as any number of blocks.
        if (last != null
                && last.table() == null
                && table == null
                && last.event().equals(event)) {
            leads.set(leads.size() - 1, new Lead(event, null, last.events() + events, last.bytes() + bytes));
        } else {
            leads.add(new Lead(event, table, events, bytes));
        }
    }

    void chargeLeads(@Nullable TableName table, @Nullable ChangeType operation, boolean admitted) {
        afterChange = true;
        for (int i = leads.size() - 1; i >= 0; i--) {
            Lead lead = leads.get(i);
            if (lead.table() == null || lead.table().map.name().equals(table)) {
                add(new Purpose(lead.event(), table, operation, admitted), lead.events(), lead.bytes(), 0);
                leads.remove(i);
            }
        }
    }

    /** A statement maps each table that it may write, whether or not it does. */
    private void chargeIdleLeads() {
        for (Lead lead : leads) {
            MappedTables.Mapped table = lead.table();
            TableName name = table == null ? null : table.map.name();
            add(new Purpose(lead.event(), name, null, table == null || table.admitted), lead.events(), lead.bytes(), 0);
        }
        leads.clear();
        afterChange = false;
    }

    /** Divides a compressed transaction's stored bytes in proportion to the unpacked ones, leaving none over. */
    void shrink(String event, long unpacked, long stored) {
        chargeIdleLeads();
        long seen = 0;
        long given = 0;
        for (Map.Entry<Purpose, Count> entry : counts.entrySet()) {
            if (entry.getKey().event().equals(event)) {
                seen += entry.getValue().bytes;
                long due = BigInteger.valueOf(seen)
                        .multiply(BigInteger.valueOf(stored))
                        .divide(BigInteger.valueOf(unpacked))
                        .longValue();
                entry.getValue().bytes = due - given;
                given = due;
            }
        }
    }

    /** And starts afresh. */
    List<Share> take() {
        chargeIdleLeads();
        List<Share> shares = new ArrayList<>(counts.size());
        counts.forEach((purpose, count) -> shares.add(new Share(purpose, count.events, count.bytes, count.rows)));
        counts = new LinkedHashMap<>();
        return shares;
    }
}
