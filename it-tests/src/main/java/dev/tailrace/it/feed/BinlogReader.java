package dev.tailrace.it.feed;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code bin/proxysql_binlog_reader} on a loopback port, under an account with only the two replication privileges. */
public final class BinlogReader implements AutoCloseable {
    public static final String SCRIPT = "bin/proxysql_binlog_reader";
    public static final String USER = "feed";
    public static final String PASSWORD = "-feed secret";

    private final Tailrace tailrace = new Tailrace();
    private final List<FeedClient> clients = new ArrayList<>();
    private final int port = Ports.free();
    private final long started;
    private final Run run;

    /** Runs in the foreground with verified TLS. Later flags override earlier ones. */
    public BinlogReader(Server server, String... moreFlags) {
        List<String> all = new ArrayList<>(flags(server, port));
        all.add("-f");
        all.addAll(List.of(moreFlags));
        started = System.nanoTime();
        run = tailrace.startProgram(SCRIPT, all.toArray(String[]::new));
    }

    /** Creates the account, without logging that, and returns the flags that use it. */
    public static List<String> flags(Server server, int listenPort) {
        server.execute(
                "SET sql_log_bin = 0",
                "CREATE USER IF NOT EXISTS " + USER + " IDENTIFIED BY '" + PASSWORD + "'",
                "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + USER);
        return List.of(
                "-h",
                Ports.HOST,
                "-P" + server.port(),
                "-u",
                USER,
                "-p",
                PASSWORD,
                "-l",
                Ports.HOST + ":" + listenPort,
                "--ssl-ca=" + Authority.shared().certificate());
    }

    public Run run() {
        return run;
    }

    public Duration age() {
        return Duration.ofNanos(System.nanoTime() - started);
    }

    public int port() {
        return port;
    }

    public boolean refusesClients() {
        return tryConnect(false).isEmpty();
    }

    /** Waits until the port is open. The client is closed with this reader. */
    public FeedClient connect() {
        return connect(false);
    }

    public FeedClient connect(boolean ranges) {
        run.await("the feed to open", () -> tryConnect(ranges).isPresent());
        return clients.get(clients.size() - 1);
    }

    private Optional<FeedClient> tryConnect(boolean ranges) {
        Optional<FeedClient> client = FeedClient.tryConnect(Ports.HOST, port, ranges);
        client.ifPresent(clients::add);
        return client;
    }

    @Override
    public void close() {
        clients.forEach(FeedClient::close);
        tailrace.close();
    }
}
