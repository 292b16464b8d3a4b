package dev.tailrace.launcher.verify;

import dev.tailrace.engine.verify.VerifyProgress;
import dev.tailrace.launcher.terminal.StatusLine;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Function;

/** Draws the progress of one piece of work on stderr, if that is a terminal. */
public final class VerifyBar {
    private static final long REDRAW_MILLIS = 100;

    private final VerifyProgress progress = new VerifyProgress();
    private boolean ended;

    private VerifyBar() {}

    /** The bar is gone when this returns, so the caller can print. */
    public static <T> T during(Function<VerifyProgress, T> work) {
        VerifyBar bar = new VerifyBar();
        if (!StatusLine.canBeShown(false)) {
            return work.apply(bar.progress);
        }
        Timer timer = new Timer("tailrace-verify-bar", true);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        bar.redraw();
                    }
                },
                0,
                REDRAW_MILLIS);
        try {
            return work.apply(bar.progress);
        } finally {
            timer.cancel();
            bar.end();
        }
    }

    private synchronized void redraw() {
        VerifyProgress.Step step = progress.step();
        if (!ended) {
            // Short, since a line that wraps cannot be drawn over.
            String text = (step.total() > 0 ? StatusLine.bar(step.done(), step.total()) + " " : "")
                    + step.what()
                    + (step.total() == 0 && progress.mirrorRows() > 0 ? ", " + progress.mirrorRows() + " rows" : "");
            StatusLine.draw(VerifyReport.printable(text.substring(0, Math.min(text.length(), 79))));
        }
    }

    private synchronized void end() {
        ended = true;
        StatusLine.erase();
    }
}
