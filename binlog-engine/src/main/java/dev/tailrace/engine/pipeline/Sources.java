package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.Source;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.concurrent.ThreadLocalRandom;

/** What every user of a {@link Source} needs first. */
public final class Sources {
    private Sources() {}

    /** The source on the class path. */
    public static Source load() {
        for (Source source : ServiceLoader.load(Source.class)) {
            return source;
        }
        throw new TailraceException(
                "No binlog source is on the class path. Add binlog-source-mysql or binlog-source-mariadb.");
    }

    /** Where large transactions wait when there is no state folder. */
    public static Path temporarySpillFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /**
     * A server id for one connection. Two readers with the same id evict each other, and an id derived from a name
     * would be shared by every copy of a configuration. So it is random, and from the half that people do not use.
     */
    public static long randomServerId() {
        return ThreadLocalRandom.current().nextLong(1L << 31, (1L << 32) - 1);
    }
}
