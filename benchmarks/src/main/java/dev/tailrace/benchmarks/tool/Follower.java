package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.it.server.Server;
import java.nio.file.Path;
import java.util.function.Supplier;

/** A tool that reads a live server's binlog. */
public interface Follower {
    String name();

    /** Stores, in the folder, what the tool needs to resume from the present end of the server's log. */
    void notePosition(Server server, Path state);

    /** @param state gives a new copy of the folder that {@link #notePosition} filled */
    Job catchUp(Backlog backlog, Supplier<Path> state);
}
