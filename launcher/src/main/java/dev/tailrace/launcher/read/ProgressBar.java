package dev.tailrace.launcher.read;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Shows how much of the input has been read, on one line of a terminal. */
public final class ProgressBar implements LongConsumer, AutoCloseable {
    private static final int WIDTH = 30;
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final String ERASE_LINE = "\r\033[K";

    private final long total;
    private @Nullable PrintStream terminal;
    private long done;
    private long drawnAt = System.nanoTime() - REDRAW_NANOS;

    ProgressBar(long total, @Nullable PrintStream terminal) {
        this.total = total;
        this.terminal = terminal;
    }

    /** A bar on stderr. It is silent unless that is a terminal on which the events are not being printed. */
    public static ProgressBar over(List<BinlogInput> inputs, boolean wanted) {
        long total = 0;
        for (BinlogInput input : inputs) {
            total += input.size();
        }
        boolean shown = wanted
                && isTerminal("/dev/stderr")
                && Files.exists(Path.of("/dev/stdout"))
                && !isTerminal("/dev/stdout");
        return new ProgressBar(total, shown ? System.err : null);
    }

    @Override
    public synchronized void accept(long bytes) {
        done += bytes;
        if (terminal != null && System.nanoTime() - drawnAt >= REDRAW_NANOS) {
            drawnAt = System.nanoTime();
            terminal.print(ERASE_LINE + text());
            terminal.flush();
        }
    }

    /** Erases the bar for good. */
    @Override
    public synchronized void close() {
        if (terminal != null) {
            terminal.print(ERASE_LINE);
            terminal.flush();
            terminal = null;
        }
    }

    private String text() {
        if (total == 0) {
            return done / 1_000_000 + " MB";
        }
        long shown = Math.min(done, total);
        int filled = (int) (shown * WIDTH / total);
        return "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + shown * 100 / total + "% of "
                + total / 1_000_000 + " MB";
    }

    // System.console() speaks only of stdin and stdout together.
    private static boolean isTerminal(String descriptor) {
        try {
            String device = Path.of(descriptor).toRealPath().toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException e) {
            return false;
        }
    }
}
