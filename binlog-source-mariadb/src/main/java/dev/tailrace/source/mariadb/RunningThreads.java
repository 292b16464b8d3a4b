package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A commit needs a thread. Any account may count the running ones, but sees what they do only for its own. So no commit
 * is under way if the count is no more than the asker and the threads that are sure to be sending the log.
 */
final class RunningThreads {
    /** The current database of our own dumps. A replica has none, so none is counted twice. */
    static final String READER_LABEL = "information_schema";

    private record Dump(String id, boolean labelled) {}

    private RunningThreads() {}

    /** @param replicas how many replicas were connected a moment ago, or 0 to count none that the account cannot see */
    static boolean noneCanBeCommitting(Connection connection, long replicas) {
        Set<Dump> before = dumps(connection);
        Map<String, String> status = connection.show(
                "GLOBAL STATUS WHERE Variable_name IN ('Threads_running', 'Slaves_connected', 'wsrep_ready')");
        // Galera's appliers commit without counting as running.
        if ("ON".equals(status.get("wsrep_ready"))) {
            return false;
        }
        Set<Dump> throughout =
                dumps(connection).stream().filter(before::contains).collect(Collectors.toSet());
        long stayed = Math.min(replicas, Long.parseLong(status.getOrDefault("Slaves_connected", "0")));
        long senders = Math.max(
                throughout.size(),
                stayed + throughout.stream().filter(Dump::labelled).count());
        return Long.parseLong(requireNonNull(status.get("Threads_running"))) <= 1 + senders;
    }

    private static Set<Dump> dumps(Connection connection) {
        return connection
                .query("SELECT ID, DB FROM information_schema.PROCESSLIST WHERE COMMAND = 'Binlog Dump'")
                .stream()
                .map(row -> new Dump(requireNonNull(row.get(0)), READER_LABEL.equals(row.get(1))))
                .collect(Collectors.toSet());
    }
}
