package dev.tailrace.sink.http;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.BatchId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A batch on its way out, handed over in rounds. It is encoded a stretch at a time, which bounds memory: the first
 * stretch at once, while earlier batches are still being sent, and any other when its turn comes.
 */
final class PendingBatch {
    /** Unless one body may be larger. */
    private static final int STRETCH_BYTES = 8 << 20;

    private final BatchId id;
    private final Encoder encoder;
    private final int stretchBytes;

    private long nextSerial = ThreadLocalRandom.current().nextLong();
    private List<ChangeEvent> unencoded;
    private List<Entry> encoded = List.of();
    private @Nullable DecodeException undecodable;
    private volatile boolean finished;

    PendingBatch(Batch batch, Encoder encoder, BodyLimits limits) {
        this.id = batch.id();
        this.encoder = encoder;
        this.stretchBytes = Math.max(STRETCH_BYTES, limits.bytes());
        this.unencoded = batch.events();
        encodeStretch();
    }

    boolean is(Batch other) {
        return id.equals(other.id());
    }

    boolean isFinished() {
        return finished;
    }

    Encoder encoder() {
        return encoder;
    }

    /**
     * The next events, once all earlier ones have arrived. There may be none.
     *
     * @param ofOneKind whether rows and statements must come in separate rounds
     * @throws DecodeException only after the events before the bad one have been handed over
     */
    List<Entry> nextRound(boolean ofOneKind) {
        if (encoded.isEmpty()) {
            if (undecodable == null) {
                encodeStretch();
            }
            if (encoded.isEmpty() && undecodable != null) {
                throw undecodable;
            }
        }
        int length = ofOneKind ? lengthOfFirstKind() : encoded.size();
        List<Entry> round = new ArrayList<>(encoded.subList(0, length));
        // A statement that the format leaves out still ends a round, because the rows after it may have another key.
        round.removeIf(entry -> entry.length() == 0);
        encoded = encoded.subList(length, encoded.size());
        finished = length == 0;
        return round;
    }

    private void encodeStretch() {
        encoder.clear();
        List<Entry> entries = new ArrayList<>();
        int next = 0;
        try {
            while (next < unencoded.size() && encoder.size() < stretchBytes) {
                entries.add(encoder.add(unencoded.get(next++), nextSerial++));
            }
        } catch (DecodeException e) {
            undecodable = e;
        }
        // An empty view would keep the events alive.
        unencoded = next == unencoded.size() ? List.of() : unencoded.subList(next, unencoded.size());
        encoded = entries;
    }

    private int lengthOfFirstKind() {
        int length = 0;
        while (length < encoded.size()
                && encoded.get(length).isRow() == encoded.get(0).isRow()) {
            length++;
        }
        return length;
    }
}
