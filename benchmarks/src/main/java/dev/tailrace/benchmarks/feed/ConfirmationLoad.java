package dev.tailrace.benchmarks.feed;

import dev.tailrace.it.feed.BinlogReader;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Programs;
import java.nio.file.Path;
import java.util.Locale;

/** What the feed's queries cost the server, from the moment this is made. */
final class ConfirmationLoad {
    private final Server server;
    private final Path threadTimes;
    private final long start = System.nanoTime();
    private final long queriesAtStart;
    private final long busyAtStart;

    ConfirmationLoad(Server server) {
        this.server = server;
        String thread = server.value("SELECT tid FROM information_schema.processlist WHERE command != 'Binlog Dump'"
                + " AND user = '" + BinlogReader.USER + "' ORDER BY id DESC");
        threadTimes = Path.of("/proc", thread, "schedstat");
        queriesAtStart = queries();
        busyAtStart = busyNanos();
    }

    String soFar() {
        double nanos = (double) (System.nanoTime() - start);
        return String.format(
                Locale.ROOT,
                "%,.0f queries a second, %.0f%% of a core",
                (queries() - queriesAtStart) * 1e9 / nanos,
                (busyNanos() - busyAtStart) * 100.0 / nanos);
    }

    private long queries() {
        return Long.parseLong(server.value(
                "SELECT variable_value FROM information_schema.global_status WHERE variable_name = 'Com_show_status'"));
    }

    private long busyNanos() {
        return Long.parseLong(Programs.text(threadTimes).split(" ")[0]);
    }
}
