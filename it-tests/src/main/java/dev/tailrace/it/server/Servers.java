package dev.tailrace.it.server;

import dev.tailrace.it.support.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Starts servers. By default each logs rows with GTIDs, keeps its own default row metadata, and offers TLS with a
 * certificate for 127.0.0.1 and localhost from {@link Authority#shared}.
 */
public final class Servers {
    private static final Map<ServerKind, Server> SHARED = new EnumMap<>(ServerKind.class);
    private static final AtomicInteger SERVER_IDS = new AtomicInteger();
    private static final Authority.Identity IDENTITY =
            Authority.shared().issue("localhost", "IP:127.0.0.1,DNS:localhost");

    private Servers() {}

    /** This JVM's server of that kind. Never stop or close it, and put back any global setting that you change. */
    public static synchronized Server shared(ServerKind kind) {
        return SHARED.computeIfAbsent(kind, Servers::start);
    }

    /** A server of the caller's own. The options, such as {@code --binlog-row-image=MINIMAL}, override the defaults. */
    public static Server start(ServerKind kind, String... options) {
        return Boolean.getBoolean("containers")
                ? withAccount(new ContainerServer(kind, withDefaults(kind, options)))
                : startLocally(kind, Scratch.folder(kind.toString()), options);
    }

    /** A local process that keeps its data in the folder. Stop it rather than close it, and a later one carries on. */
    public static Server startLocally(ServerKind kind, Path folder, String... options) {
        return withAccount(new LocalServer(kind, folder, withDefaults(kind, options)));
    }

    /** As {@link #startLocally}, but with the server's own defaults, these lines of an option file, and only root. */
    public static Server startStock(ServerKind kind, Path folder, List<String> lines) {
        return new LocalServer(
                kind, folder, lines.stream().map(line -> "--" + line).toList());
    }

    /** A server of the caller's own that replicates from the source by GTID, and logs what it applies. */
    public static Server startReplicaOf(Server source, String... options) {
        Server replica = start(source.kind(), options);
        Replication.follow(replica, source);
        return replica;
    }

    private static List<String> withDefaults(ServerKind kind, String... options) {
        List<String> all = new ArrayList<>(List.of(
                "--server-id=" + SERVER_IDS.incrementAndGet(),
                "--log-bin=binlog",
                "--relay-log=relay",
                "--binlog-format=ROW",
                "--log-slave-updates",
                // Tests crash servers, never the machine, so they need not wait for the disk.
                "--sync-binlog=0",
                "--innodb-flush-log-at-trx-commit=2"));
        all.addAll(
                kind.offersTls()
                        ? List.of(
                                "--ssl-ca=" + Authority.shared().certificate(),
                                "--ssl-cert=" + IDENTITY.certificate(),
                                "--ssl-key=" + IDENTITY.key())
                        : List.of("--skip-ssl"));
        if (!kind.isMariaDb()) {
            all.addAll(List.of("--gtid-mode=ON", "--enforce-gtid-consistency=ON"));
        }
        all.addAll(List.of(options));
        return all;
    }

    private static Server withAccount(Server server) {
        server.execute(
                "SET sql_log_bin = 0",
                "CREATE USER IF NOT EXISTS " + Server.USER + " IDENTIFIED BY '" + Server.PASSWORD + "'",
                "GRANT REPLICATION SLAVE, REPLICATION CLIENT, SELECT ON *.* TO " + Server.USER);
        return server;
    }
}
