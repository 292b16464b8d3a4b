package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.Source;
import java.nio.file.Path;
import java.util.ServiceLoader;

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
}
