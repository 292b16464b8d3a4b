package dev.tailrace.launcher.read;

import dev.tailrace.launcher.terminal.StatusLine;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/** Shows how much of the input has been read, on one line of a terminal. */
public final class ProgressBar implements LongConsumer, AutoCloseable {
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final long total;
    private boolean shown;
    private long done;
    private long drawnAt = System.nanoTime() - REDRAW_NANOS;

    private ProgressBar(long total, boolean shown) {
        this.total = total;
        this.shown = shown;
    }

    /** A bar on stderr. It is silent unless that is a terminal on which the events are not being printed. */
    public static ProgressBar over(List<BinlogInput> inputs, boolean wanted) {
        long total = 0;
        for (BinlogInput input : inputs) {
            total += input.size();
        }
        return new ProgressBar(total, wanted && StatusLine.canBeShown(true));
    }

    @Override
    public synchronized void accept(long bytes) {
        done += bytes;
        if (shown && System.nanoTime() - drawnAt >= REDRAW_NANOS) {
            drawnAt = System.nanoTime();
            StatusLine.draw(
                    total == 0
                            ? done / 1_000_000 + " MB"
                            : StatusLine.bar(done, total) + " of " + total / 1_000_000 + " MB");
        }
    }

    /** Erases the bar for good. */
    @Override
    public synchronized void close() {
        if (shown) {
            StatusLine.erase();
            shown = false;
        }
    }
}
