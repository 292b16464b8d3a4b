package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.measure.PrintingJob;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.server.Server;
import java.nio.file.Path;
import java.util.function.Supplier;

/** A follower that prints each row change as a line of JSON. */
public interface RowPrinter extends Follower {
    /** The command that resumes, and never ends. */
    ProcessBuilder follow(Server server, Path state);

    /** The command that resumes, and ends at the end of the log, which is so many rows on. */
    ProcessBuilder finish(Server server, Path state, int rows);

    @Override
    default Job catchUp(Backlog backlog, Supplier<Path> state) {
        return new PrintingJob(
                name(), () -> finish(backlog.server(), state.get(), backlog.rows()), Shop::isJsonRow, backlog.rows());
    }
}
