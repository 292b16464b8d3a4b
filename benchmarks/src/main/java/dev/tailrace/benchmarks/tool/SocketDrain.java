package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * The raw dump of a MySQL server, which MariaDB's client refuses and whose own client would be emulated. It reads the
 * events in this process and decodes none, so it pays for no start either.
 */
record SocketDrain(Backlog backlog, boolean tls) implements Job {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Override
    public Cost run() {
        ServerSettings settings = new ServerSettings(
                Ports.HOST,
                backlog.server().port(),
                new Login(Server.USER, Server.PASSWORD),
                TlsSettings.of(tls ? TlsSettings.Mode.REQUIRED : TlsSettings.Mode.DISABLED),
                ServerSettings.randomServerId(),
                PATIENCE,
                Duration.ofSeconds(1),
                PATIENCE);
        List<Path> files = backlog.binlogs();
        Path last = files.get(files.size() - 1);
        FilePosition from = new FilePosition(files.get(0).getFileName().toString(), FilePosition.FIRST_EVENT);
        FilePosition end =
                new FilePosition(last.getFileName().toString(), last.toFile().length());
        long start = System.nanoTime();
        try (ServerAccess access = new ServerAccess()) {
            ServerLog log = access.connect(settings).logFrom(from, false);
            log.awaitFile();
            while (!log.hasReached(end)) {
                log.next();
            }
        }
        return new Cost((System.nanoTime() - start) / 1e9, 0);
    }

    /** A run ends only at the end of the log, and checks each event's checksum. */
    @Override
    public void verify() {
        run();
    }
}
