package dev.tailrace.engine;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.source.SnapshotOptions;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.stream.BinlogDecoder;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.pipeline.LastChangeMarker;
import dev.tailrace.engine.pipeline.Limits;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.engine.rules.AppliedRules;
import dev.tailrace.engine.rules.RuleStage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decodes binlog files from bytes that the caller supplies, with no server: {@link #startFile}, {@link #feed} in chunks
 * of any size, {@link #endFile}, and after each of them {@link #poll} until it gives null. One thread does that; any
 * thread may close.
 *
 * <p>The few bytes of a commit can release millions of events. So the decoder runs on a thread of its own, which
 * pauses while the queue is full. The caller takes a chunk's first events while the rest are decoded, yet the outcome
 * never depends on timing.
 *
 * <p>Each chunk costs a switch of threads, so those under 256 KB are slower. With no server to check names against, a
 * rule fails at the first row of a table that lacks its column, and a slip in a table's name goes unnoticed.
 */
public final class BinlogParser implements AutoCloseable {
    private final DecodingThread thread;
    private final BinlogDecoder decoder;
    private final RuleStage rules;
    private final LastChangeMarker changes;
    private byte[] chunk = {};

    BinlogParser(Source source, ChangeSelector selector, long maxQueuedBytes) {
        AppliedRules applied = new AppliedRules(selector.toRules(), CheckpointStore.NONE);
        thread = new DecodingThread(maxQueuedBytes);
        changes = new LastChangeMarker(thread);
        rules = new RuleStage(applied, false, changes, table -> {});
        decoder = source.decoder(
                selector.toSelection(null, SnapshotOptions.DEFAULT).under(applied));
    }

    public static BinlogParser open(ChangeSelector selector) {
        return open(selector, Limits.DEFAULT.maxBytesInFlight());
    }

    /** @param maxQueuedBytes bounds the memory of events that wait to be polled */
    public static BinlogParser open(ChangeSelector selector, long maxQueuedBytes) {
        return new BinlogParser(Sources.load(), selector, maxQueuedBytes);
    }

    /** The bytes that follow are the start of a file. Positions and errors carry its name. */
    public void startFile(String name) {
        if (thread.awaitIdle()) {
            thread.start(() -> decoder.startFile(name));
        }
    }

    /**
     * The array stays the caller's.
     *
     * @throws IllegalStateException if the queue is full and was not polled
     */
    public void feed(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (thread.awaitIdle()) {
            if (chunk.length < length) {
                chunk = new byte[length];
            }
            System.arraycopy(bytes, offset, chunk, 0, length);
            thread.start(() -> decodeChunk(length));
        }
    }

    private void decodeChunk(int length) {
        decoder.feed(chunk, 0, length);
        for (CommittedTransaction next = decoder.next(); next != null; next = decoder.next()) {
            next.decode(rules);
            rules.endTransaction();
            changes.endTransaction();
        }
    }

    /** If the file was cut short, the next {@link #poll} says so. */
    public void endFile() {
        if (thread.awaitIdle()) {
            chunk = new byte[0];
            thread.start(decoder::endFile);
        }
    }

    /**
     * The next event, or null if that takes more bytes or the parser is closed.
     *
     * @throws DecodeException for bad bytes, once every whole transaction before them has been polled
     */
    public @Nullable ChangeEvent poll() {
        return thread.poll();
    }

    @Override
    public void close() {
        thread.close(decoder::close);
    }
}
