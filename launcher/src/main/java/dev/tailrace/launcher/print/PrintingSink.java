package dev.tailrace.launcher.print;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.output.StandardOutput;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Runs a {@link ChangePrinter} on standard output. */
final class PrintingSink implements ChangeSink {
    private final ChangePrinter printer;
    private final StandardOutput stdout = StandardOutput.ofProcess();
    private final OutputStream out = new BufferedOutputStream(stdout, 64 << 10);

    PrintingSink(ChangePrinter printer) {
        this.printer = printer;
    }

    @Override
    public boolean needsKeys() {
        return false;
    }

    @Override
    public CompletionStage<?> write(Batch batch) {
        try {
            try {
                for (ChangeEvent change : batch.events()) {
                    printer.print(change, out);
                }
            } finally {
                out.flush();
            }
        } catch (IOException e) {
            throw stdout.explain(e);
        }
        return CompletableFuture.completedFuture(null);
    }
}
