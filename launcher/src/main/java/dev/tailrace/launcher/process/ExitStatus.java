package dev.tailrace.launcher.process;

import dev.tailrace.domain.error.ConfigurationException;

/** What the process tells its parent. */
public final class ExitStatus {
    /** Done, or stopped on request. */
    public static final int OK = 0;

    public static final int FAILED = 1;

    /** Bad flags or configuration. */
    public static final int USAGE = 2;

    private ExitStatus() {}

    public static int of(Throwable failure) {
        return failure instanceof ConfigurationException ? USAGE : FAILED;
    }
}
