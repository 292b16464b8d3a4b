package dev.tailrace.source.mariadb;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.source.core.link.Connection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells when a SELECT sees all before a position. An XA COMMIT counts as committed a moment before the engine has
 * it, and is listed as prepared until then. So those that are listed get a pause to finish in.
 */
final class ReadableCheck implements BooleanSupplier {
    private static final long XA_PAUSE_NANOS = 4 * CommitBarrier.PAUSE_NANOS;

    private final Connection connection;
    private final CommittedPosition commits;
    private final FilePosition position;
    private @Nullable Set<List<@Nullable String>> prepared;
    private long committedAt;

    ReadableCheck(Connection connection, Supplier<FilePosition> endOfLog, FilePosition position) {
        this.connection = connection;
        this.commits = new CommittedPosition(connection, endOfLog);
        this.position = position;
    }

    @Override
    public boolean getAsBoolean() {
        if (!commits.covers(position)) {
            return false;
        }
        Set<List<@Nullable String>> listed = new HashSet<>(connection.query("XA RECOVER"));
        if (prepared == null) {
            prepared = listed;
            committedAt = System.nanoTime();
        }
        prepared.retainAll(listed);
        return prepared.isEmpty() || System.nanoTime() - committedAt > XA_PAUSE_NANOS;
    }
}
