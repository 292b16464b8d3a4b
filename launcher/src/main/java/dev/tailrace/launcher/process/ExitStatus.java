package dev.tailrace.launcher.process;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import java.io.PrintWriter;

/** What the process tells its parent. */
public final class ExitStatus {
    /** Done, or stopped on request. */
    public static final int OK = 0;

    public static final int FAILED = 1;

    /** Bad flags or configuration. */
    public static final int USAGE = 2;

    private ExitStatus() {}

    /** Tells the user of a failure. Only one that we did not foresee comes with a stack trace. */
    public static int report(Throwable failure, PrintWriter err) {
        if (failure instanceof TailraceException) {
            err.println("tailrace: " + failure.getMessage());
        } else {
            failure.printStackTrace(err);
        }
        err.flush();
        return of(failure);
    }

    public static int of(Throwable failure) {
        return failure instanceof ConfigurationException ? USAGE : FAILED;
    }
}
