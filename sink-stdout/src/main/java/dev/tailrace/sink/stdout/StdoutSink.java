package dev.tailrace.sink.stdout;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.json.EventWriter;
import dev.tailrace.json.JsonFormat;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Prints each change as a line. A batch is acknowledged once it is written: what a reader then keeps is unknown. */
final class StdoutSink implements ChangeSink {
    /** Two sinks that share the descriptor take turns, so that their lines stay whole. */
    private static final Object TURN = new Object();

    private final StandardOutput output;
    private final EventWriter writer;

    StdoutSink(JsonFormat format, StandardOutput output) {
        this.output = output;
        this.writer = format.newWriter(output);
    }

    @Override
    public void open() {
        synchronized (TURN) {
            output.endTornLine();
        }
    }

    @Override
    public CompletionStage<?> write(Batch batch) {
        synchronized (TURN) {
            try {
                print(batch);
            } catch (IOException e) {
                throw output.explain(e);
            }
        }
        return CompletableFuture.completedFuture(null);
    }

    /** The lines before a value that cannot be decoded still go out. */
    private void print(Batch batch) throws IOException {
        try {
            for (ChangeEvent event : batch.events()) {
                writer.write(event);
            }
        } catch (DecodeException e) {
            writer.flush();
            throw e;
        }
        writer.flush();
    }
}
