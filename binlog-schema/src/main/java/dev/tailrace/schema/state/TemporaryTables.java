package dev.tailrace.schema.state;

import dev.tailrace.domain.table.TableName;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The temporary tables that the log has shown, and the connections that hold them. It is not stored: without it, a table
 * that has been shadowed is merely less certain.
 */
final class TemporaryTables {
    /** Their names are often random, and a server that crashes does not log their end. */
    private static final int MAX_NAMES = 1000;

    /** Stands for those that took a name before this record of it began. */
    private static final long EARLIER_CONNECTIONS = -1;

    private final Map<TableName, Set<Long>> holders = new LinkedHashMap<>();

    /** @param takenBefore whether a temporary table is known to have had the name */
    void add(TableName name, long connection, boolean takenBefore) {
        holders.computeIfAbsent(name, any -> new HashSet<>(takenBefore ? Set.of(EARLIER_CONNECTIONS) : Set.of()))
                .add(connection);
        if (holders.size() > MAX_NAMES) {
            holders.remove(holders.keySet().iterator().next());
        }
    }

    /** Says whether that was surely the last of its name. */
    boolean remove(TableName name, long connection) {
        Set<Long> connections = holders.get(name);
        return connections != null && connections.remove(connection) && holders.remove(name, Set.<Long>of());
    }

    boolean has(TableName name) {
        return holders.containsKey(name);
    }

    boolean isHeldBy(TableName name, long connection) {
        return holders.getOrDefault(name, Set.of()).contains(connection);
    }

    boolean knowsAllHoldersOf(TableName name) {
        return has(name) && !isHeldBy(name, EARLIER_CONNECTIONS);
    }

    /** The log may be read again from an earlier place. */
    void forgetHolders() {
        holders.replaceAll((name, connections) -> new HashSet<>(Set.of(EARLIER_CONNECTIONS)));
    }
}
