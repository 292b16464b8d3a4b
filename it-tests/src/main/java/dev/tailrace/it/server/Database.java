package dev.tailrace.it.server;

import java.util.concurrent.atomic.AtomicInteger;

/** A session in a database of its own, which keeps tests on a shared server apart. Closing leaves the data. */
public final class Database extends Sql {
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final Server server;
    private final String name;

    private Database(Server server, String name) {
        super(server.port());
        this.server = server;
        this.name = name;
    }

    static Database create(Server server) {
        Database database = new Database(server, "db" + COUNT.incrementAndGet());
        database.execute("CREATE DATABASE " + database.name + " CHARACTER SET utf8mb4", "USE " + database.name);
        return database;
    }

    public Server server() {
        return server;
    }

    public String name() {
        return name;
    }

    /** Takes this one's place, once the server has restarted. */
    public Database reconnect() {
        close();
        Database database = new Database(server, name);
        database.execute("USE " + name);
        return database;
    }

    /** Another session in this database. */
    public Sql connect() {
        Sql sql = server.connect();
        sql.execute("USE " + name);
        return sql;
    }

    @Override
    public String toString() {
        return server.toString();
    }
}
