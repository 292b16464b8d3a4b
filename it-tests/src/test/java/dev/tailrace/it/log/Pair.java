package dev.tailrace.it.log;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Unchecked;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A primary and a replica, for tests that spoil them. Starting a server is slow, so each test gets the same two, with
 * new logs and a new database, which has the table {@code t}.
 */
final class Pair implements AutoCloseable {
    private static final Map<ServerKind, List<Server>> SERVERS = new EnumMap<>(ServerKind.class);

    final Server primary;
    final Server replica;
    final Database database;
    final Tailrace tailrace = new Tailrace();

    /** The sink's link to the primary. */
    private final TcpProxy link;

    /** Holds a port on which nothing listens. */
    private final Socket deadEnd = new Socket();

    Pair(ServerKind kind) {
        List<Server> servers = SERVERS.computeIfAbsent(kind, Pair::start);
        primary = servers.get(0);
        replica = servers.get(1);
        servers.forEach(server -> Replication.seedAt(server, ""));
        filter("");
        replica.execute("SET GLOBAL read_only = OFF");
        follow();
        database = primary.newDatabase();
        database.execute("CREATE TABLE t (a INT PRIMARY KEY)", "CREATE TABLE unwanted (a INT PRIMARY KEY)");
        level();
        Unchecked.run(() -> deadEnd.bind(new InetSocketAddress(Ports.HOST, 0)));
        link = new TcpProxy(primary.port());
        configure(hosts());
    }

    String hosts() {
        return Tailrace.hosts(link.port(), replica.port());
    }

    private static List<Server> start(ServerKind kind) {
        CompletableFuture<Server> other = CompletableFuture.supplyAsync(() -> Servers.start(kind));
        return List.of(Servers.start(kind), other.join());
    }

    Tailrace configure(String... hocon) {
        return tailrace.configure(
                database,
                "source { heartbeat = 100 ms, read-timeout = 2 s, catch-up-timeout = 1 ms, reconnect.max-delay = 100 ms }",
                "sinks.out.exclude = \"*.unwanted\"",
                String.join("\n", hocon));
    }

    /** Configures this server alone, as a proxy would present it after a failover. */
    Tailrace on(Server server) {
        return configure("source.port = " + server.port());
    }

    /** Unlike {@link Replication#follow}, it gets past the replica's own writes. */
    void follow() {
        Replication.follow(replica, primary);
        if (replica.kind().isMariaDb()) {
            replica.execute("STOP SLAVE", "CHANGE MASTER TO MASTER_USE_GTID = slave_pos", "START SLAVE");
        }
    }

    /** Sets {@code replicate_wild_ignore_table} on the replica, which must not be running. */
    void filter(String pattern) {
        replica.execute(
                replica.kind().isMariaDb()
                        ? "SET GLOBAL replicate_wild_ignore_table = '" + pattern + "'"
                        : "CHANGE REPLICATION FILTER REPLICATE_WILD_IGNORE_TABLE = ("
                                + (pattern.isEmpty() ? "" : "'" + pattern + "'") + ")");
    }

    void insert(Server server, int... values) {
        for (int value : values) {
            run(server, "INSERT INTO t VALUES (" + value + ")");
        }
    }

    void run(Server server, String... statements) {
        try (Sql sql = server.connect()) {
            sql.execute("USE " + database.name());
            sql.execute(statements);
        }
    }

    void level() {
        Replication.awaitCaughtUp(replica, primary);
    }

    void cutOffPrimary() {
        link.pointAt(deadEnd.getLocalPort());
        link.cut();
    }

    void reconnectPrimary() {
        link.pointAt(primary.port());
    }

    static List<Integer> values(Run run) {
        return run.rows().stream().map(row -> row.at("/after/a").asInt()).toList();
    }

    @Override
    public void close() {
        tailrace.close();
        link.close();
        Unchecked.run(deadEnd::close);
        database.close();
    }
}
