package dev.tailrace.launcher.read;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.BinlogDecoder;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.ChangeStream;
import dev.tailrace.domain.source.DecoderRequest;
import dev.tailrace.domain.source.Source;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Feeds the bytes of {@link BinlogFiles} to a decoder. */
final class FileStream implements ChangeStream {
    private static final long FOLLOW_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final BinlogFiles files;
    private final Source source;
    private final byte[] chunk = new byte[256 << 10];
    private volatile boolean closed;

    FileStream(BinlogFiles files, Source source) {
        this.files = files;
        this.source = source;
    }

    @Override
    public void follow(ChangeListener listener) {
        Deque<BinlogInput> inputs = new ArrayDeque<>(files.inputs());
        listener.onPosition(new Position(null, new FilePosition(inputs.element().name(), 0), ""));
        try (BinlogDecoder decoder = source.decoder(new DecoderRequest(files.selection(), files.window()), listener)) {
            while (!inputs.isEmpty() && !isDone()) {
                BinlogInput input = inputs.remove();
                boolean growing = files.follow() && inputs.isEmpty() && input.canGrow();
                read(input, growing, decoder, listener);
                BinlogInput successor = growing ? input.successor() : null;
                if (successor != null) {
                    inputs.add(successor);
                }
            }
        }
    }

    @Override
    public void close() {
        closed = true;
    }

    private void read(BinlogInput input, boolean growing, BinlogDecoder decoder, ChangeListener listener) {
        try (InputStream in = input.open(files.progress())) {
            decoder.startFile(input.name());
            drain(in, decoder, listener);
            // A server finishes one file before it begins the next, so one more look at this one finds the rest.
            for (boolean finished = !growing; !finished && !isDone(); drain(in, decoder, listener)) {
                finished = input.successor() != null;
                LockSupport.parkNanos(finished ? 0 : FOLLOW_PAUSE_NANOS);
            }
            if (!isDone()) {
                decoder.endFile();
            }
        } catch (EOFException e) {
            throw new DecodeException(input.path() + " is cut short: its gzip data ends early.", e);
        } catch (IOException e) {
            throw new TailraceException("Cannot read " + input.path() + ": " + e.getMessage() + ".", e);
        }
    }

    private void drain(InputStream in, BinlogDecoder decoder, ChangeListener listener) throws IOException {
        for (int length; !isDone() && (length = in.read(chunk)) >= 0; ) {
            try {
                decoder.accept(chunk, 0, length);
            } catch (DecodeException e) {
                // Stopping before a damaged place is how the rest of such a file is rescued.
                if (!files.window().isPassed()) {
                    throw e;
                }
            }
            listener.onIdle();
        }
    }

    private boolean isDone() {
        return closed || files.window().isPassed();
    }
}
