package dev.tailrace.sink.kafka;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.json.JsonFormat;
import java.util.Optional;

/** The sink that commits its checkpoint with its records. */
final class ExactlyOnceSink extends KafkaSink implements CheckpointingSink {
    private final TransactionalCommitter committer;

    ExactlyOnceSink(TransactionalCommitter committer, JsonFormat format, Optional<TableFilter> addedTables) {
        super(committer, format, addedTables);
        this.committer = committer;
    }

    @Override
    public Checkpoint storedCheckpoint() {
        return committer.storedCheckpoint();
    }

    @Override
    public Checkpoint takeOver() {
        return committer.takeOver();
    }
}
