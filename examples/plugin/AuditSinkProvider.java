import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Provides {@code type = audit}, which notes in a file what each transaction did to which table. */
public final class AuditSinkProvider implements SinkProvider {
    @Override
    public String type() {
        return "audit";
    }

    @Override
    public Set<String> keys() {
        return Set.of("file");
    }

    @Override
    public Sink create(String name, Settings settings) {
        return new AuditSink(settings.path("file").orElseThrow(() -> settings.invalid("file", "is required")));
    }

    private record AuditSink(Path file) implements ChangeSink {
        @Override
        public CompletionStage<?> write(Batch batch) {
            List<String> lines = batch.events().stream()
                    .map(event -> event.transaction().id() + " " + event.type() + " " + event.table())
                    .toList();
            try {
                Files.write(file, lines, CREATE, APPEND, SYNC);
            } catch (IOException e) {
                throw new TransientException("Cannot write " + file + ".", e);
            }
            // The lines are on disk, so the checkpoint may move past them.
            return CompletableFuture.completedFuture(null);
        }
    }
}
