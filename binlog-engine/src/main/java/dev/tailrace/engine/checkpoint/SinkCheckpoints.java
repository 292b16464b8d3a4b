package dev.tailrace.engine.checkpoint;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.thread.Failures;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Stream;

/** An operator's access to a checkpoint that a sink keeps. Each method opens and closes the sink. */
public final class SinkCheckpoints {
    private record Edit(List<ChangeEvent> events, List<CheckpointEntry> checkpoint) implements Batch {}

    private SinkCheckpoints() {}

    public static <T> T inspect(CheckpointingSink sink, Function<Checkpoint, T> reader) {
        try (sink) {
            sink.open();
            return reader.apply(sink.storedCheckpoint());
        } catch (CompletionException e) {
            throw Failures.unchecked(e);
        }
    }

    public static void put(CheckpointingSink sink, CheckpointEntry entry) {
        edit(sink, stored -> List.of(entry));
    }

    /** Leaves these entries and no others, in one commit. */
    public static void replace(CheckpointingSink sink, List<CheckpointEntry> entries) {
        edit(sink, stored -> {
            Stream<CheckpointEntry> removals = stored.keys().stream().map(CheckpointEntry::removal);
            return Stream.concat(removals, entries.stream()).toList();
        });
    }

    private static void edit(CheckpointingSink sink, Function<Checkpoint, List<CheckpointEntry>> editor) {
        try (sink) {
            sink.open();
            sink.write(new Edit(List.of(), editor.apply(sink.takeOver())))
                    .toCompletableFuture()
                    .join();
        } catch (CompletionException e) {
            throw Failures.unchecked(e);
        }
    }
}
