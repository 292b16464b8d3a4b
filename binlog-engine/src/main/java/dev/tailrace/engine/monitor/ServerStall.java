package dev.tailrace.engine.monitor;

import dev.tailrace.domain.error.TailraceException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether the followed server has stopped getting its source's changes. The log hears when that begins and ends. */
final class ServerStall {
    private static final Logger LOG = LoggerFactory.getLogger(ServerStall.class);

    /** @param since as {@link System#nanoTime} gives it */
    record Spell(long since, Trouble why) {}

    private final String sink;
    private volatile @Nullable Spell current;

    ServerStall(String sink) {
        this.sink = sink;
    }

    @Nullable
    Spell current() {
        return current;
    }

    /** A stall that goes on keeps its beginning, and takes the newer reason. */
    Trouble begin(String server, TailraceException cause) {
        Spell before = current;
        Trouble why = Trouble.of("The server has stalled.", cause);
        current = new Spell(before == null ? System.nanoTime() : before.since, why);
        if (before == null) {
            LOG.warn("event=server_stalled sink={} server={} cause=\"{}\"", sink, server, cause.getMessage());
        }
        return why;
    }

    void end(String server) {
        if (current != null) {
            current = null;
            LOG.info("event=server_stall_ended sink={} server={}", sink, server);
        }
    }
}
