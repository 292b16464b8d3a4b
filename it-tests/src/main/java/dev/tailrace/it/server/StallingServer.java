package dev.tailrace.it.server;

import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Background;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** A local MariaDB of the caller's own, which stalls a commit on cue. It needs gcc. */
public final class StallingServer implements AutoCloseable {
    /** How far a commit has got. {@code hold-commit.c} knows these names. */
    public enum Step {
        /** It is in the log, and still holds the log's lock. */
        LOGGED,
        /** It is past any semi-synchronous wait, and holds no lock that a reader takes. */
        ACKNOWLEDGED,
        /** It has set the snapshot position, and holds the lock on that. */
        POSITIONED,
        /** It has left group commit. Only an XA COMMIT has yet to reach the storage engine. */
        COUNTED
    }

    private final Path folder = Scratch.folder("stalling");
    private final Server server;

    public StallingServer(ServerKind kind, String... options) {
        // Without the machine's C library, as some of the servers bring an older one.
        Programs.run(
                "gcc",
                "-shared",
                "-fPIC",
                "-nostdlib",
                "-O",
                "-o",
                folder.resolve(LocalServer.PRELOADED),
                Programs.inProject("it-tests/src/main/c/hold-commit.c"));
        server = Servers.startLocally(kind, folder, options);
    }

    public Server server() {
        return server;
    }

    /** Runs a check while the next commit is held at a step, and returns once that commit is done. */
    public void holding(Step step, Runnable commit, Runnable check) {
        Path held = folder.resolve("data/held");
        Unchecked.run(() -> Files.createFile(held.resolveSibling(step.name())));
        CompletableFuture<?> committed = Background.run(commit);
        Await.until("a commit to be " + step, () -> Files.exists(held));
        try {
            check.run();
        } finally {
            Unchecked.run(() -> Files.delete(held));
        }
        committed.join();
    }

    @Override
    public void close() {
        server.close();
    }
}
