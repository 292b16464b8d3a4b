package dev.tailrace.source.core.snapshot;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A chunk from the moment that it is asked for, with the changes that have passed since. */
final class HeldChunk {
    /** Past so many bytes of changes, the stream waits for the answer rather than keep more. */
    private static final long MAX_WAITING_BYTES = 4 << 20;

    final ChunkSelect select;
    private final CompletableFuture<Answer<Chunk>> answer;
    private final List<Consumer<Chunk>> waiting = new ArrayList<>();
    private long waitingBytes;

    HeldChunk(ChunkSelect select, CompletableFuture<Answer<Chunk>> answer) {
        this.select = select;
        this.answer = answer;
    }

    boolean hasArrived() {
        return answer.isDone();
    }

    /** @param change what a change in the stream does to the chunk */
    void apply(Consumer<Chunk> change, int size) {
        waiting.add(change);
        waitingBytes += size;
        if (hasArrived() || waitingBytes > MAX_WAITING_BYTES) {
            await();
        }
    }

    /** The answer, under all changes so far. */
    Answer<Chunk> await() {
        Answer<Chunk> arrived = SelectPool.join(answer);
        Chunk chunk = arrived.rows();
        if (chunk != null) {
            waiting.forEach(change -> change.accept(chunk));
        }
        waiting.clear();
        waitingBytes = 0;
        return arrived;
    }
}
