package dev.tailrace.engine.checkpoint;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.thread.Failures;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Where a sink's checkpoint is kept, for an operator's commands: in the state folder, or at the destination. One
 * method may be called, once, since a sink can be opened only once. The caller closes the sink.
 */
public sealed interface CheckpointLocation {
    static CheckpointLocation of(String name, ChangeSink sink, Path stateFolder) {
        return sink instanceof CheckpointingSink keeper
                ? new AtDestination(keeper)
                : new InStateFolder(stateFolder, name);
    }

    /** Whether it is out of reach while the destination is. */
    boolean needsDestination();

    /** Works beside a running process. */
    <T> T inspect(Function<Checkpoint, T> reader);

    /** @param held shows that no process is running on this state folder */
    void put(StateFolder held, CheckpointEntry entry);

    /** Leaves this entry and no other, even if the checkpoint is damaged. */
    void replace(StateFolder held, CheckpointEntry entry);

    record InStateFolder(Path folder, String sink) implements CheckpointLocation {
        @Override
        public boolean needsDestination() {
            return false;
        }

        @Override
        public <T> T inspect(Function<Checkpoint, T> reader) {
            try (CheckpointStore checkpoint = StateFolder.inspect(folder, sink)) {
                return reader.apply(checkpoint);
            }
        }

        @Override
        public void put(StateFolder held, CheckpointEntry entry) {
            try (CheckpointStore checkpoint = held.openCheckpoint(sink)) {
                checkpoint.put(entry);
                checkpoint.commit();
            }
        }

        @Override
        public void replace(StateFolder held, CheckpointEntry entry) {
            held.replaceCheckpoint(sink, List.of(entry));
        }
    }

    record AtDestination(CheckpointingSink sink) implements CheckpointLocation {
        private record Edit(List<ChangeEvent> events, List<CheckpointEntry> checkpoint) implements Batch {}

        @Override
        public boolean needsDestination() {
            return true;
        }

        @Override
        public <T> T inspect(Function<Checkpoint, T> reader) {
            return opened(() -> reader.apply(sink.storedCheckpoint()));
        }

        @Override
        public void put(StateFolder held, CheckpointEntry entry) {
            edit(stored -> Stream.of(entry));
        }

        @Override
        public void replace(StateFolder held, CheckpointEntry entry) {
            edit(stored -> Stream.concat(stored.keys().stream().map(CheckpointEntry::removal), Stream.of(entry)));
        }

        private void edit(Function<Checkpoint, Stream<CheckpointEntry>> editor) {
            opened(() -> Failures.await(
                    sink.write(new Edit(List.of(), editor.apply(sink.takeOver()).toList()))));
        }

        private <T> T opened(Supplier<T> work) {
            try {
                sink.open();
                return work.get();
            } catch (CompletionException e) {
                throw Failures.unchecked(e);
            }
        }
    }
}
