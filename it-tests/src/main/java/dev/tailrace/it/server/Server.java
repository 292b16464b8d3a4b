package dev.tailrace.it.server;

import java.nio.file.Path;
import java.util.List;

/** A real server on 127.0.0.1, from {@link Servers}. It keeps its port and data across restarts. */
public interface Server extends AutoCloseable {
    /** An account with what the product's documentation asks for: REPLICATION SLAVE, REPLICATION CLIENT and SELECT. */
    String USER = "cdc";

    String PASSWORD = "cdc-secret";

    ServerKind kind();

    int port();

    /** The address at which another server, such as a replica, reaches this one. */
    String hostForPeers();

    /** The binlog file of this name, or a copy of it as it is now. */
    Path binlogFile(String name);

    /** Starts a stopped server, and returns once it takes logins. */
    void start();

    /** Shuts down cleanly. */
    void stop();

    /** Crashes, as by {@code kill -9}. */
    void kill();

    /** Ends the server and deletes its data. */
    @Override
    void close();

    default void restart() {
        stop();
        start();
    }

    /** A new session as root. */
    default Sql connect() {
        return Sql.connect(port());
    }

    /** A new, empty utf8mb4 database, with a session in it. */
    default Database newDatabase() {
        return Database.create(this);
    }

    /** Runs statements in a session of their own. */
    default void execute(String... statements) {
        try (Sql sql = connect()) {
            sql.execute(statements);
        }
    }

    /** The first value of a query, run in a session of its own. */
    default String value(String query) {
        try (Sql sql = connect()) {
            return sql.value(query);
        }
    }

    /** The GTIDs in the server's log, as it prints them. */
    default String executedGtids() {
        return value(kind().isMariaDb() ? "SELECT @@gtid_binlog_pos" : "SELECT @@global.gtid_executed");
    }

    /** A closed binlog file with what the work wrote, and nothing of an earlier test on a shared server. */
    default Path fileOf(Runnable work) {
        execute("FLUSH BINARY LOGS");
        List<Path> files = binlogFiles();
        work.run();
        execute("FLUSH BINARY LOGS");
        return binlogFile(files.get(files.size() - 1).getFileName().toString());
    }

    /** Oldest first. The last is still open: run {@code FLUSH BINARY LOGS} to finish it. */
    default List<Path> binlogFiles() {
        try (Sql sql = connect()) {
            return sql.column("SHOW BINARY LOGS").stream().map(this::binlogFile).toList();
        }
    }
}
