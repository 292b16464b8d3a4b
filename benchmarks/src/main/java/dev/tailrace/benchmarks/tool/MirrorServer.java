package dev.tailrace.benchmarks.tool;

import dev.tailrace.it.server.Sql;
import java.nio.file.Path;

/** A server that a mirror is written to, as root and without TLS. The tables go in its schema {@code shop}. */
public interface MirrorServer extends AutoCloseable {
    int port();

    Sql connect();

    /** The keys of a sink that writes here. */
    String sinkKeys();

    String jdbcUrl();

    /** Shuts down, and leaves the data in a new folder, from which {@link Destination#resume} starts. */
    void stopInto(Path saved);

    /** Ends the server and deletes its data. */
    @Override
    void close();
}
