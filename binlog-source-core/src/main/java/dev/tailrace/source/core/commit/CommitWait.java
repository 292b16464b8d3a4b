package dev.tailrace.source.core.commit;

import dev.tailrace.source.core.flavour.Obstacle;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One wait for proof of a commit. If it grows long, the log says why, once. */
public final class CommitWait {
    private static final Logger LOG = LoggerFactory.getLogger(CommitWait.class);
    private static final Duration LONG = Duration.ofSeconds(1);

    private final String address;
    private final long started = System.nanoTime();
    private boolean explained;

    public CommitWait(String address) {
        this.address = address;
    }

    public void heldBy(Obstacle obstacle) {
        if (!explained && hasLasted(LONG)) {
            explained = true;
            LOG.info(
                    "event=commit_awaited server={} reason=\"{} The wait ends {}.\"",
                    address,
                    obstacle.reason(),
                    obstacle.ending());
        }
    }

    boolean hasLasted(Duration time) {
        return System.nanoTime() - started >= time.toNanos();
    }
}
