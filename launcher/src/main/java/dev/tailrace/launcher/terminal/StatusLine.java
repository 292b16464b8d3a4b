package dev.tailrace.launcher.terminal;

import java.nio.file.Files;
import java.nio.file.Path;

/** One line of stderr that is drawn again and again. The cursor rests at its start, so a log line takes its place. */
public final class StatusLine {
    private static final int BAR_WIDTH = 30;
    private static final String ERASE = "\r\033[K";

    private StatusLine() {}

    /** Whether stderr is a terminal, and not one on which events are being printed. */
    public static boolean canBeShown(boolean eventsOnStdout) {
        return Terminal.isTerminal("/dev/stderr")
                && !(eventsOnStdout && (!Files.exists(Path.of("/dev/stdout")) || Terminal.isOutput()));
    }

    /** As {@code [###---] 50%}. The total must be positive. */
    public static String bar(long done, long total) {
        long shown = Math.min(done, total);
        int filled = (int) (shown * BAR_WIDTH / total);
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + shown * 100 / total + "%";
    }

    public static void draw(String text) {
        System.err.print(ERASE + text + "\r");
        System.err.flush();
    }

    public static void erase() {
        System.err.print(ERASE);
        System.err.flush();
    }
}
