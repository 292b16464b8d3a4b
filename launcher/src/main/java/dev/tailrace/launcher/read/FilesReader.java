package dev.tailrace.launcher.read;

import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.stream.BinlogDecoder;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.LogReader;
import dev.tailrace.domain.stream.Snapshot;
import dev.tailrace.domain.stream.StreamItem;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Feeds the bytes of {@link BinlogFiles} to a decoder, and returns their transactions. */
final class FilesReader implements ChangeStream, LogReader {
    private static final long FOLLOW_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final BinlogFiles files;
    private final BinlogDecoder decoder;
    private final Deque<BinlogInput> inputs;
    private final byte[] chunk = new byte[256 << 10];
    private @Nullable InputStream in;
    private boolean started;
    private boolean saidIdle = true;

    /** A server finishes one file before it begins the next, so one more look at this one finds the rest. */
    private boolean hasSuccessor;

    private volatile boolean cancelled;

    FilesReader(BinlogFiles files) {
        this.files = files;
        inputs = new ArrayDeque<>(files.inputs());
        decoder = files.decoder();
    }

    @Override
    public Reading connect(@Nullable Position from, @Nullable Skip skip) {
        return new Reading(this, Snapshot.NONE);
    }

    @Override
    public StreamItem next() {
        if (!started) {
            started = true;
            return new Boundary(
                    new Position(null, new FilePosition(inputs.element().name(), 0), ""));
        }
        while (!cancelled && !inputs.isEmpty()) {
            CommittedTransaction transaction = decoder.next();
            if (transaction != null) {
                return transaction;
            }
            if (!saidIdle) {
                saidIdle = true;
                return new StreamItem.Idle();
            }
            read(inputs.element());
        }
        return new StreamItem.CaughtUp();
    }

    private void read(BinlogInput input) {
        try {
            if (in == null) {
                in = input.open(files.progress());
                decoder.startFile(input.name());
            }
            int length = in.read(chunk);
            if (length >= 0) {
                decoder.feed(chunk, 0, length);
                saidIdle = false;
            } else if (files.follow() && inputs.size() == 1 && input.canGrow() && !hasSuccessor) {
                hasSuccessor = input.successor() != null;
                LockSupport.parkNanos(hasSuccessor ? 0 : FOLLOW_PAUSE_NANOS);
            } else {
                endFile();
            }
        } catch (EOFException e) {
            throw new DecodeException(input.path() + " is cut short: its gzip data ends early.", e);
        } catch (IOException e) {
            throw new TailraceException("Cannot read " + input.path() + ": " + e.getMessage() + ".", e);
        }
    }

    private void endFile() {
        closeFile();
        decoder.endFile();
        BinlogInput ended = inputs.remove();
        BinlogInput successor = hasSuccessor ? ended.successor() : null;
        if (successor != null) {
            inputs.add(successor);
        }
        hasSuccessor = false;
    }

    private void closeFile() {
        try (InputStream ended = in) {
            in = null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
    }

    @Override
    public void close() {
        try (decoder) {
            closeFile();
        }
    }
}
