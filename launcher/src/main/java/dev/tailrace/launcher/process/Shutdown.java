package dev.tailrace.launcher.process;

import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Makes a signal a clean stop. The JVM would exit with 128 plus its number, unless a hook halts it first. */
public final class Shutdown {
    /** Until something has started, there is nothing to wind up. Null once the command has ended by itself. */
    private static volatile @Nullable IntSupplier stop = () -> ExitStatus.OK;

    private Shutdown() {}

    /** Runs the process's one command, and exits with its status or with that of a stop. */
    public static void exitAfter(IntSupplier command) {
        Runtime.getRuntime().addShutdownHook(new Thread(Shutdown::stopAndHalt, "tailrace-stop"));
        int status;
        try {
            status = command.getAsInt();
        } finally {
            stop = null;
        }
        System.exit(status);
    }

    /** @param windUp returns the exit status once all has stopped */
    static void onSignal(IntSupplier windUp) {
        stop = windUp;
    }

    private static void stopAndHalt() {
        IntSupplier windUp = stop;
        if (windUp != null) {
            Runtime.getRuntime().halt(windUp.getAsInt());
        }
    }
}
