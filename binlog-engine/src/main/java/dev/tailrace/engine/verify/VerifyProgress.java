package dev.tailrace.engine.verify;

import java.util.concurrent.atomic.AtomicLong;

/** How far a verification has got. Any thread may read it. */
public final class VerifyProgress {
    /** What is being done, and how much of it. The total is 0 if it is not known. */
    public record Step(String what, long done, long total) {}

    private final AtomicLong mirrorRows = new AtomicLong();
    private volatile Step step = new Step("connecting", 0, 0);

    public Step step() {
        return step;
    }

    public long mirrorRows() {
        return mirrorRows.get();
    }

    void begin(String what) {
        reach(what, 0, 0);
    }

    void reach(String what, long done, long total) {
        step = new Step(what, done, total);
    }

    /** One thread at a time counts. */
    void countMirrorRow() {
        mirrorRows.setOpaque(mirrorRows.getPlain() + 1);
    }
}
