package dev.tailrace.sink.tarantool;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.Mirror;
import dev.tailrace.domain.sink.MirrorReader;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.sink.tarantool.replay.StaleTables;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Commits each batch with its checkpoint and a new stamp, on condition that the stored stamp is the one that this sink
 * saw last. So a batch whose answer was lost is recognised when it is sent again, and of two processes only one goes
 * on.
 */
final class TarantoolSink implements CheckpointingSink {
    private final TarantoolSettings settings;
    private final UUID writer = UUID.randomUUID();
    private long commits;
    private String stamp = "";
    private @Nullable MirrorClient session;

    TarantoolSink(TarantoolSettings settings) {
        this.settings = settings;
    }

    @Override
    public Optional<TableFilter> tables() {
        return Optional.of(settings.mappings());
    }

    @Override
    public Optional<Mirror> mirror() {
        return Optional.of(new StaleTables(settings.mappings()));
    }

    @Override
    public void check() {
        inSession(MirrorClient::check);
    }

    @Override
    public Checkpoint storedCheckpoint() {
        return inSession(MirrorClient::read);
    }

    @Override
    public Optional<MirrorReader> openReader() {
        return Optional.of(new SpaceReader(settings));
    }

    @Override
    public Checkpoint takeOver() {
        StampedCheckpoint stored = inSession(open -> {
            StampedCheckpoint found = open.read();
            open.finishBacklog();
            return found;
        });
        stamp = stored.stamp();
        return stored;
    }

    @Override
    public CompletionStage<?> write(Batch batch) {
        String next = writer + "/" + commits;
        if (!inSession(open -> open.apply(stamp, next, batch))) {
            throw new TailraceException(settings.server() + " holds another position under the key '"
                    + settings.positionKey()
                    + "' than this process left there, so the batch was not applied. If another"
                    + " process uses that position-key, stop it or give each its own. If the position was set, or"
                    + " Tarantool went back to older data, start again to resume from there.");
        }
        stamp = next;
        commits++;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
            session = null;
        }
    }

    private <T> T inSession(Function<MirrorClient, T> work) {
        if (session == null) {
            session = new MirrorClient(settings);
        }
        try {
            return work.apply(session);
        } catch (TransientException e) {
            close();
            throw e;
        }
    }
}
